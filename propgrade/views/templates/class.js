// Searches and sorts the table of students. The view is kept in the history, so that going back restores it.
const pageSize = Number(document.currentScript.dataset.pageSize);
const [table, search, count, more] = ["students", "search", "count", "more"].map(id => document.getElementById(id));
const headers = [...table.tHead.rows[0].cells];
const view = {search: "", sorts: [], limit: pageSize, open: {}, ...history.state};

// Unicode does not take these letters apart.
const PLAIN = {ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", "’": "'"};
const fold = text => text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replace(/[^ -~]/g, c => PLAIN[c] ?? c);
const inWords = new Intl.Collator(undefined, {numeric: true}).compare;

const rows = [...table.tBodies[0].rows].map(element => {
  const cells = [...element.cells].map(cell => cell.textContent);
  element.hidden = false;
  return {element, cells, text: fold(cells.join("\n"))};
});

function sort({column, sign}) {
  const compare = headers[column].textContent == "Score" ? (a, b) => parseFloat(a) - parseFloat(b) : inWords;
  headers.forEach(header => header.removeAttribute("aria-sort"));
  headers[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  rows.sort((a, b) => sign * compare(a.cells[column], b.cells[column]));
}

// Only the rows in view are in the document, which keeps a large class quick.
function show() {
  const wanted = fold(view.search).split(/\s+/);
  const found = rows.filter(row => wanted.every(word => row.text.includes(word)));
  table.tBodies[0].replaceChildren(...found.slice(0, view.limit).map(row => row.element));
  count.textContent = `${found.length} of ${rows.length}`;
  more.hidden = found.length <= view.limit;
}

const remember = () => history.replaceState(view, "");

function change(changes) {
  Object.assign(view, changes);
  show();
  remember();
}

headers.forEach((header, column) => header.addEventListener("click", () => {
  const latest = {column, sign: header.getAttribute("aria-sort") == "ascending" ? -1 : 1};
  sort(latest);
  change({sorts: [...view.sorts.filter(earlier => earlier.column != column), latest]});  // Earlier sorts break ties.
}));
search.addEventListener("input", () => change({search: search.value, limit: pageSize}));
more.addEventListener("click", () => change({limit: 2 * view.limit}));
addEventListener("hashchange", () => {  // A link within the page starts a history entry with no state.
  document.getElementById(location.hash.slice(1))?.closest("details")?.setAttribute("open", "");
  remember();
});
for (const details of document.querySelectorAll("details[id]")) {
  details.open = view.open[details.id] ?? details.open;
  details.addEventListener("toggle", () => {
    view.open[details.id] = details.open;
    remember();
  });
}
search.value = view.search;
view.sorts.forEach(sort);
show();
