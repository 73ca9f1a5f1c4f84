// The embedded data (see content.py), with indices turned into references.

const content = JSON.parse(byId("content").textContent);

const names = content.names.map((text, id) => ({
  id,
  text,
  lower: text.toLowerCase(),
  words: content.wordsOfNames[id],
  classes: [],
  findings: [],
  links: [],
}));

const classes = content.classes.map(([name, file, line, column, kind]) => {
  const declared = { name: names[name], path: content.files[file], line, column, kind, findings: [] };
  declared.name.classes.push(declared);
  return declared;
});

for (const [first, second, distance, shared] of content.edges) {
  names[first].links.push({ to: names[second], distance, shared });
  names[second].links.push({ to: names[first], distance, shared });
}

for (const finding of content.findings) {
  const declared = (finding.declared = classes[finding.declaration]);
  declared.findings.push(finding);
  declared.name.findings.push(finding);
}
