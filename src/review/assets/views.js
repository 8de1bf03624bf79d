// Drawing what the server sends: the editor in the panel, the second dialog, the bar, and changed rows.

/** @typedef {{ ask: string, key?: string, position?: number, rows?: number[], problem?: number }} Question */

const views = {
  sheet: /** @type {HTMLDialogElement} */ (byId("sheet")),
  /**
   * What the second dialog shows.
   * @type {Question | null}
   */
  question: null,
  areSectionsStale: false,

  /** @param {Question} question */
  open(question) {
    panel.dialog.close();
    views.question = question;
    views.drawSheet();
    if (!views.sheet.open) views.sheet.showModal();
    views.sheet.focus();
    views.placeBar();
  },

  drawSheet() {
    const html = views.question && server.askNow(views.question)?.html;
    const body = byId("sheet-body");
    if (!views.question || !html || html === body.dataset.drawn) return;
    const restore = drafts.keep(body);
    const hadFocus = body.contains(document.activeElement);
    body.innerHTML = body.dataset.drawn = html;
    if (hadFocus) views.sheet.focus();
    restore();

    // The doubt on show stays, whatever a regrade does to those before it.
    const doubt = all(".doubt", body)[0]?.dataset;
    if (doubt) views.question = { ask: "doubt", key: doubt.key, position: Number(doubt.position) };
  },

  /** @param {number} step */
  stepDoubt(step) {
    const position = Math.max(0, (views.question?.position ?? 0) + step);
    if (views.question?.ask === "doubt") views.open({ ask: "doubt", key: "", position });
  },

  /** A dialog covers the page, so the bar goes into the one on top. */
  placeBar() {
    const top = [panel.dialog, views.sheet].find((dialog) => dialog.open) ?? document.body;
    if (byId("review").parentElement !== top) top.append(byId("review"));
  },

  /** @param {Answer} news */
  takeIn(news) {
    if (news.reload) {
      history.replaceState({ ...history.state, sheet: views.question }, "");
      return location.reload();
    }
    if (news.bar === undefined || Number(news.revision) < server.revision) return;
    server.revision = Number(news.revision);
    const hadFocus = byId("review-bar").contains(document.activeElement);
    byId("review-bar").innerHTML = news.bar;
    if (hadFocus) byId("review").closest("dialog")?.focus();

    for (const row of news.rows ?? []) grid.replace(row);
    views.drawSheet();
    views.areSectionsStale = true;
    views.drawSections();
  },

  /** They are slow to draw in a large class, so they wait until they can be seen. */
  async drawSections() {
    if (!views.areSectionsStale || document.querySelector("dialog[open]")) return;
    views.areSectionsStale = false;
    const sections = (await server.ask({ ask: "sections" }))?.sections ?? [];
    sections.forEach((html, at) => {
      if (html !== views.drawnSections[at]) replaceSection(html);
    });
    views.drawnSections = sections;
    views.addGroupButtons();
  },
  /** @type {string[]} */
  drawnSections: [],

  addGroupButtons() {
    for (const actions of all("#same-failures .group .actions:not(:has(.comment-on-group))")) {
      actions.prepend(/** @type {HTMLTemplateElement} */ (byId("group-button")).content.cloneNode(true));
    }
  },
};

{
  // The page comes without any submission, and each is fetched as it is shown.
  const show = panel.show;
  panel.show = (place, among) => {
    const work = server.askNow({ ask: "work", ...place });
    const holder = document.createElement("template");
    holder.innerHTML = work?.html ?? "";
    holder.content.querySelector(".verdict-line")?.after(parsed(work?.editor ?? ""));
    byId(`d${place.row}-${place.problem}`).textContent = holder.innerHTML;

    const isSame = panel.place?.row === place.row && panel.place.problem === place.problem;
    const restore = isSame ? drafts.keep(byId("detail-body")) : undefined;
    show(place, among);
    restore?.();
    views.placeBar();
  };

  for (const dialog of [panel.dialog, views.sheet]) {
    dialog.addEventListener("close", () => {
      if (!views.sheet.open) views.question = null;
      views.placeBar();
      views.drawSections();
    });
  }
  byId("pair").addEventListener("close", () => views.drawSections());

  document.addEventListener("click", (event) => {
    const button = hit(event, "button");
    const group = button?.matches(".comment-on-group") ? hit(event, ".group") : null;
    if (button?.dataset.open) views.open({ ask: button.dataset.open, key: "", position: 0 });
    else if (button?.dataset.step) views.stepDoubt(Number(button.dataset.step));
    else if (button?.matches("[data-close]")) views.sheet.close();
    else if (group) {
      const rows = all(".person", group).map((person) => Number(person.dataset.row));
      views.open({ ask: "group", rows, problem: Number(group.dataset.problem) });
      all(".composer textarea", views.sheet)[0]?.focus();
    }
  });

  views.addGroupButtons();
  const { sheet: reopened, ...state } = history.state ?? {};
  history.replaceState(state, "");
  // A group is known by places in the class, which may be what has changed.
  if (reopened && !reopened.rows) views.open(reopened);
}
