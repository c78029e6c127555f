// A ready-made question's assumption and chart belong to it alone, so they go when another question is typed.
document.addEventListener(
  "input",
  ({ target }) => {
    const assumption = document.getElementById("assume");
    if (target.id !== "condition" || !assumption) return;
    assumption.closest(".field").remove();
    const { by, of } = target.form.elements;
    if (by.value.startsWith("break-")) by.value = of.value = "";
  },
  true,
);
