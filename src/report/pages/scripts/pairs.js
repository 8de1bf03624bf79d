// One pair of similar programs: its place in the class, its evidence, and both sources with their passages linked.

{
  /** Neighbouring passages get hues far apart, and none gets red. */
  const HUES = [215, 45, 165, 280, 95, 190];
  const dialog = /** @type {HTMLDialogElement} */ (byId("pair"));
  const sides = all(".side", dialog);
  /** A review replaces them after a regrade. */
  const listedPairs = () => all("#similar .pair");
  const [previous, next] = /** @type {HTMLButtonElement[]} */ ([byId("pair-previous"), byId("pair-next")]);
  /** @type {WeakMap<Element, HTMLElement>} The passage that each matched line belongs to. */
  const passageOf = new WeakMap();
  let current = 0;

  /** @param {string | undefined} text */
  const numbers = (text) => (text ?? "").split(" ").map(Number);

  /**
   * The lines that a passage or a piece of evidence has on each side.
   * @param {HTMLElement} link
   */
  const linesOf = (link) =>
    sides.map((side, at) => {
      const [file, first, last] = numbers(link.dataset.lines).slice(3 * at);
      return all(".line", all(".source", side)[file]).slice(first - 1, last);
    });

  /**
   * Marks its lines, and brings them to the same height. The side that was clicked stays where it is.
   * @param {HTMLElement} link
   * @param {HTMLElement} [clicked]
   */
  const follow = (link, clicked) => {
    const lines = linesOf(link);
    for (const line of all(".chosen", dialog)) line.classList.remove("chosen");
    for (const line of lines.flat()) line.classList.add("chosen");
    for (const own of lines) own[0]?.closest("details")?.setAttribute("open", "");
    const depth = (/** @type {number} */ at) =>
      (lines[at][0] ?? sides[at]).getBoundingClientRect().top - sides[at].getBoundingClientRect().top;
    const fixed = sides.findIndex((side) => side.contains(clicked ?? null));
    const wanted = fixed < 0 ? sides[0].clientHeight / 4 : depth(fixed);
    for (const [at, side] of sides.entries()) side.scrollBy(0, depth(at) - wanted);
    if (!clicked) sides[0].scrollIntoView({ block: "start" });
  };

  const colourPassages = () => {
    all(".passage", dialog).forEach((passage, at) => {
      const lines = linesOf(passage).flat();
      for (const own of [passage, ...lines]) own.style.setProperty("--hue", String(HUES[at % HUES.length]));
      for (const line of lines) {
        line.classList.add("matched");
        passageOf.set(line, passage);
      }
    });
  };

  /** @param {number} at */
  const show = (at) => {
    const pairs = listedPairs();
    const pair = pairs[at];
    if (!pair) return;
    current = at;
    const comparison = /** @type {HTMLElement} */ (pair.closest(".comparison"));
    const [percent, names] = all("b, .pair-title", pair).map((own) => own.textContent);
    byId("pair-title").textContent = `${comparison.dataset.problemName} · ${names} · ${percent}`;
    byId("pair-facts").innerHTML = all("template", pair)[0].innerHTML;
    byId("pair-spread").replaceChildren(all(".spread", comparison)[0].cloneNode(true));
    all(".histogram > div", dialog)[Number(pair.dataset.bar)].classList.add("here");
    numbers(pair.dataset.programs).forEach((program, side) => {
      sides[side].innerHTML = byId(`program${program}`).innerHTML;
    });
    colourPassages();
    [previous.disabled, next.disabled] = [at === 0, at === pairs.length - 1];
    if (!dialog.open) dialog.showModal();
    if (!dialog.contains(document.activeElement) || document.activeElement?.matches(":disabled"))
      byId("pair-close").focus();
    for (const side of sides) side.scrollTo(0, 0);
  };

  document.addEventListener("click", (event) => {
    const pair = hit(event, "#similar .pair");
    if (pair) show(listedPairs().indexOf(pair));
  });
  previous.addEventListener("click", () => show(current - 1));
  next.addEventListener("click", () => show(current + 1));
  byId("pair-close").addEventListener("click", () => dialog.close());
  dialog.addEventListener("click", (event) => {
    const line = hit(event, ".line") ?? undefined;
    const link = line ? passageOf.get(line) : hit(event, "[data-lines]");
    if (link) follow(link, line);
  });
  dialog.addEventListener("keydown", (event) => {
    // The page beneath has keys of its own, and in a review one of them undoes an edit.
    event.stopPropagation();
    const step = { j: 1, k: -1 }[event.key];
    if (step && !isTyping(event)) show(current + step);
  });
}
