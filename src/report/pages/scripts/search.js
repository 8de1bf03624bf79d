// The search box and the filter beside it. A word finds a verdict, or the start of a name or an id.

{
  const VERDICTS = ["AC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "JE"];
  const search = /** @type {HTMLInputElement} */ (byId("search"));
  const only = /** @type {HTMLSelectElement} */ (byId("only"));
  const letters = new Intl.Collator("en", { sensitivity: "base" });

  /** @param {string} text */
  const wordsOf = (text) => text.normalize("NFKC").match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

  /**
   * @param {HTMLElement} row
   * @param {string} typed
   */
  const fits = (row, typed) => {
    const verdict = VERDICTS.find((code) => code === typed.toUpperCase());
    if (verdict && row.querySelector(`button.${verdict}`)) return true;
    if (typed === verdict) return false;
    const label = `${row.dataset.id} ${row.dataset.name}`;
    // Numbers, and names in Chinese, Japanese or Korean, have no word starts to go by.
    if (/^\d+$|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u.test(typed)) return label.includes(typed);
    return wordsOf(label).some((word) => letters.compare(word.slice(0, typed.length), typed) === 0);
  };

  const filter = () => {
    const words = wordsOf(search.value);
    for (const row of grid.body.rows) {
      row.hidden = !words.every((word) => fits(row, word)) || (only.value !== "" && !row.querySelector(only.value));
    }
    const [shown, everyone] = [grid.shown().length, grid.body.rows.length];
    byId("count").textContent = shown < everyone ? `${shown} / ${everyone}` : "";
    byId("nobody").hidden = shown > 0;
    document.dispatchEvent(new CustomEvent("rows-changed"));
  };

  // The history keeps the controls, and not the browser, which would restore them without their effect.
  search.oninput = only.onchange = () => {
    filter();
    history.replaceState({ ...history.state, search: search.value, only: only.value }, "");
  };
  addEventListener("pageshow", () => {
    search.value = history.state?.search ?? search.value;
    only.value = history.state?.only ?? only.value;
    if (search.value || only.value) filter();
  });
}
