// On its own and in old syntax, so that it runs where the rest cannot.
document.getElementById("old-browser").hidden =
  "CSS" in window &&
  CSS.supports("selector(:has(a))") &&
  CSS.supports("grid-template-rows: subgrid") &&
  CSS.supports("container-type: size");
