// Reloads the report once the beacon names another version of it.
const {version, beacon} = document.currentScript.dataset;

function newestReportIs(newest) {
  const awaited = newest == version ? null : newest;
  if (awaited == history.state) return;  // One try for each version, lest a stale beacon reload the page for ever.
  history.replaceState(awaited, "");
  if (awaited) location.reload();
}

function look() {
  const script = document.createElement("script");
  script.src = `${beacon}?${Date.now()}`;
  script.onload = script.onerror = () => script.remove();
  document.head.append(script);
}

setInterval(look, 400);
document.addEventListener("visibilitychange", look);  // A hidden page's timers are slowed down.
