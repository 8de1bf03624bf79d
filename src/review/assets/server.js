// Talking to `judge review`. Its address, with the token, is this page's own.

/**
 * @typedef {Record<string, string>} SheetRow
 * @typedef {{ sheet: string, was: SheetRow[], now: SheetRow[], everywhere?: boolean }} Edit
 * @typedef {object} Answer
 * @property {boolean} [reload] The class has changed, so places in it mean other students.
 * @property {number} [revision]
 * @property {boolean} [busy]
 * @property {{ at: number, row: string }[]} [rows]
 * @property {string} [bar]
 * @property {string} [html]
 * @property {string} [editor]
 * @property {string[]} [sections]
 * @property {Edit} [undo]
 * @property {string} [refusal]
 */

const server = {
  layout: byId("review").dataset.layout,
  revision: Number(byId("review").dataset.revision),

  /**
   * @param {object} question
   * @returns {Promise<Answer | null>} `null` if no answer came
   */
  async ask(question) {
    try {
      const body = JSON.stringify({ layout: server.layout, ...question });
      const response = await fetch("api", { method: "POST", body });
      return server.read(response.status, await response.text());
    } catch {
      return server.read(0, "");
    }
  },

  /**
   * For the report's own scripts, which expect what they open to be there at once.
   * @param {object} question
   */
  askNow(question) {
    const request = new XMLHttpRequest();
    try {
      request.open("POST", "api", false);
      request.send(JSON.stringify({ layout: server.layout, ...question }));
      return server.read(request.status, request.responseText);
    } catch {
      return server.read(0, "");
    }
  },

  /**
   * @param {number} status
   * @param {string} text
   * @returns {Answer | null}
   */
  read(status, text) {
    byId("review-offline").hidden = status !== 0 && status !== 403;
    if (status === 200) return JSON.parse(text);
    if (status !== 0) showAlert(text);
    return null;
  },
};

/** @param {string} words */
function showAlert(words) {
  byId("review-alert").textContent = words;
  byId("review-alert").hidden = !words;
}
