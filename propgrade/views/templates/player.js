// Brings the players of pictures and traces to life. Without this, each shows all of its steps.
{
  function play(player, start, show) {
    const slider = player.querySelector(".controls input"), buttons = player.querySelectorAll(".controls button");
    const goTo = step => {
      slider.value = step;  // The slider keeps it within bounds.
      const at = slider.valueAsNumber;
      slider.setAttribute("aria-valuetext", `${at + 1} of ${Number(slider.max) + 1}`);
      // A button that is really disabled would drop the keyboard's focus.
      buttons[0].setAttribute("aria-disabled", at == 0);
      buttons[1].setAttribute("aria-disabled", at == slider.max);
      show(at);
    };
    slider.addEventListener("input", () => goTo(slider.value));
    buttons.forEach(button => button.addEventListener("click", () => goTo(slider.valueAsNumber + Number(button.dataset.move))));
    player.classList.add("live");
    goTo(start);
  }

  function playFrames(player) {
    const frames = [...player.querySelectorAll(".frame")];
    const start = frames.findIndex((frame, i) => frame.classList.contains("flagged") || i == frames.length - 1);
    play(player, start, at => frames.forEach((frame, i) => frame.classList.toggle("current", i == at)));
  }

  // The names of the last step's call, as rows of which those that this step changed are marked.
  function namesAfter(steps) {
    let names = new Map();
    for (const step of steps.filter(step => step.dataset.call == steps.at(-1).dataset.call)) {
      const before = names, followsGap = step.querySelector(".gap");
      names = new Map(followsGap ? [] : [...before].map(([name, {row}]) => [name, {row, isNew: false}]));
      for (const row of step.querySelectorAll("dl > div")) {
        const name = row.firstChild.textContent;
        names.set(name, {row, isNew: !followsGap || before.get(name)?.row.textContent != row.textContent});
      }
    }
    return [...names.values()].map(({row, isNew}) => Object.assign(row.cloneNode(true), {className: isNew ? "changed" : ""}));
  }

  function playTrace(player) {
    const steps = [...player.querySelectorAll(".steps li")], lines = [...player.querySelectorAll(".line")];
    const listing = player.querySelector(".listing"), state = player.querySelector(".state");
    let count = 0;
    const numbers = steps.map(step => count += 1 + Number(step.dataset.leftOut ?? 0));
    play(player, steps.length - 1, at => {
      const step = steps[at], line = lines[step.dataset.at];
      const title = document.createElement("p"), names = document.createElement("dl");
      title.className = "where";
      title.textContent = `Step ${numbers[at].toLocaleString("en")} of ${count.toLocaleString("en")} · ${step.querySelector(".where").textContent}`;
      names.append(...namesAfter(steps.slice(0, at + 1)));
      state.replaceChildren(title, ...[...step.querySelectorAll(".gap, .remark")].map(part => part.cloneNode(true)), names);
      lines.forEach(other => other.classList.toggle("current", other == line));
      // scrollIntoView would move the whole page.
      const top = line.offsetTop - listing.scrollTop;
      if (top < 0 || top + line.offsetHeight > listing.clientHeight) listing.scrollTop = line.offsetTop - listing.clientHeight / 2;
    });
  }

  document.querySelectorAll("figure.player:not(.live)").forEach(playFrames);
  document.querySelectorAll("figure.trace:not(.live)").forEach(playTrace);
}
