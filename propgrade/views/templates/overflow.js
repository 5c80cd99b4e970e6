// Marks each formula or table that is wider than its box, since a phone shows no scroll bar.
{
  const mark = box => box.classList.toggle("cut", box.scrollWidth > box.clientWidth + 4);
  // The mark changes the box's size, so it waits for the next frame.
  const observer = new ResizeObserver(changes => requestAnimationFrame(() => changes.forEach(({target}) => mark(target))));
  document.querySelectorAll(":is(body > main, .propgrade) :is(.math, .scroll)").forEach(box => observer.observe(box));
}
