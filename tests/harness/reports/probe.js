// The panel's fields, by label.
const shown = () =>
  Object.fromEntries([...document.querySelectorAll("#run dt")].map((label) => [label.textContent, label.nextSibling.textContent]));

const press = (key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));

// Replaces the page by the probe's result, in an element whose text Chromium prints unescaped.
const report = (probe) => {
  const result = document.createElement("xmp");
  try {
    result.textContent = JSON.stringify(probe());
  } catch (error) {
    result.textContent = JSON.stringify(String(error));
  }
  document.body.replaceChildren(result);
};
