// What `clusterls check` reports: as a mark on a name, as a note, and as a list.

/** The worst severity among the findings on the `listed` classes. */
function findingMark(listed) {
  const held = listed.flatMap((found) => found.findings);
  if (!held.length) return null;
  const severity = held.some((finding) => finding.severity === "warning") ? "warning" : "info";
  return element(`i.mark.${severity}`, {
    role: "img",
    ariaLabel: severity,
    title: counted(held.length, "finding"),
  });
}

function findingNote({ message, suggestion, rule, severity, probability }) {
  return element(
    "div.note",
    {},
    suggestion && element("code.suggestion", {}, `→ ${suggestion}`),
    element("span.message", {}, prose(message)),
    element(
      "small",
      {},
      `${severity} · ${rule}`,
      probability < 1 && ` · ${Math.floor(100 * probability)}% likely`,
    ),
  );
}

const findingRow = (finding) => classRow(finding.declared, findingNote(finding));

const notedRow = (found) => classRow(found, found.findings.map(findingNote));

function shownFindings() {
  const passing = new Set(shown(findings.map((finding) => finding.declared)));
  return findings.filter((finding) => passing.has(finding.declared));
}

function findingsView() {
  const listed = shownFindings();
  return [
    heading(counted(listed.length, "finding"), quiet(prose("The names that `clusterls check` reports."))),
    rows("findings", listed, findingRow),
  ];
}
