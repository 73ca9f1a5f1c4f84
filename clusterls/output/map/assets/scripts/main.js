// Wires up the header, and draws the first page.

search.oninput = () =>
  go({ search: search.value, open: "" }, { replaces: Boolean(state.search && !state.open) });
byId("theme").hidden = editor !== null;
byId("theme").onclick = () => {
  const isDark = getComputedStyle(document.body).colorScheme === "dark";
  go({ theme: isDark ? "light" : "dark" }, { replaces: true });
};
byId("summary").textContent = `${countedClasses(classes.length)} in ${counted(content.files.length, "file")}`;
history.scrollRestoration = "manual";
addEventListener("popstate", () => show(stateInAddress()));
draw(true);
revealChosen();
