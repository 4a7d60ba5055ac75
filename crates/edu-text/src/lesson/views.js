// @ts-check

/** Shows the one view that the address names, or the first of its chapter. */
function show() {
  const named = document.getElementById(location.hash.slice(1));
  const view = named?.closest(".view") ?? (named ?? document).querySelector(".view");
  for (const part of document.querySelectorAll("article, .view")) part.classList.toggle("away", !part.contains(view));
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${view?.id}` ? "page" : null;
  }
  document.querySelector(".contents")?.removeAttribute("open");
}

document.body.classList.add("tabbed");
addEventListener("hashchange", show);
show();
