// Small helpers for all the report's scripts.

/**
 * An element that the page is known to have.
 * @param {string} id
 */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 */
function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * The nearest element that a selector finds, from an event's target outwards.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
function hit(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/**
 * The outermost element of HTML that `judge` rendered, and so escaped.
 * @param {string} html
 */
function parsed(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return /** @type {HTMLElement} */ (template.content.firstElementChild);
}

/**
 * Puts one of `Pages::sections` in the place of its earlier self.
 * @param {string} html
 */
function replaceSection(html) {
  const section = parsed(html);
  byId(section.id).replaceWith(section);
}

/**
 * Whether a key is meant for a field or for the browser, and not for the page.
 * @param {KeyboardEvent} event
 */
function isTyping(event) {
  return event.ctrlKey || event.metaKey || event.altKey || hit(event, "input, select, textarea") !== null;
}
