/** @file Lets the browser's Back close what is open in a page, before it leaves the page. */

/**
 * Opening something adds one entry to the history. If it has since been closed, Back passes over that entry.
 * @param {() => boolean} isOpen
 * @param {() => void} close
 * @returns {() => void} To be called after each draw.
 */
export function closeOnBack(isOpen, close) {
  addEventListener("popstate", ({ state }) => state === "under" && (isOpen() ? close() : history.back()));
  return () => {
    if (history.state === "over" || !isOpen()) return;
    history.replaceState("under", "");
    history.pushState("over", "");
  };
}
