// @ts-check

/** The form in which answers are compared. @param {string} answer */
const comparable = (answer) =>
  answer.replace(/[’‘ʼ´`′]/g, "'").replace(/[\u2010\u2011]/g, "-").replace(/[\u00ad\u200b-\u200f\ufeff]/g, "")
    .normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");

/** Shows a verdict, or none. @param {Element} field @param {boolean | null} isRight */
function show(field, isRight) {
  field.ariaInvalid = isRight === null ? null : String(!isRight);
  if (field.nextElementSibling) field.nextElementSibling.textContent = isRight === null ? "" : isRight ? "✓" : "✗";
}

for (const form of document.forms) {
  const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[data-right]")]);
  const score = form.querySelector("output");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const wrong = fields.flatMap((field, index) => {
      /** @type {string[]} */
      const right = JSON.parse(field.dataset.right ?? "[]");
      const isRight = right.map(comparable).includes(comparable(field.value));
      show(field, isRight);
      return isRight ? [] : [index + 1];
    });
    const advice = wrong.length ? ` Look again at ${wrong.join(", ")}.` : " Well done!";
    if (score) score.textContent = `${fields.length - wrong.length} of ${fields.length} right.${advice}`;
  });
  form.addEventListener("reset", () => {
    fields.forEach((field) => show(field, null));
    if (score) score.textContent = "";
  });
  fields.forEach((field) => field.addEventListener("input", () => show(field, null)));
}

// A closed part would not print.
addEventListener("beforeprint", () => document.querySelectorAll("details:not([open])").forEach((part) => {
  part.toggleAttribute("open", true);
  addEventListener("afterprint", () => part.removeAttribute("open"), { once: true });
}));
