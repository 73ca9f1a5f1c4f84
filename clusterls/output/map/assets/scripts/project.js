// The embedded data (see content.py), with indices turned into references.

const content = JSON.parse(byId("content").textContent);
const { families, conventions, splits, findings } = content;

const classes = content.classes.map(([name, scope, file, line, column, kind]) => ({
  name,
  qualifiedName: content.scopes[scope] + name,
  lower: name.toLowerCase(),
  path: content.files[file],
  line,
  column,
  kind,
  id: `${content.files[file]}:${line}:${column}`,
  findings: [],
  families: [],
}));
const classById = new Map(classes.map((found) => [found.id, found]));
const classesAt = (indices) => indices.map((at) => classes[at]);

for (const convention of conventions) {
  convention.examples = classesAt(convention.examples);
  convention.followers = classesAt(convention.followers);
  convention.exceptions = classesAt(convention.exceptions);
}

families.forEach((family, rank) => {
  family.members = classesAt(family.members);
  family.exceptions = classesAt(family.exceptions);
  family.conventions = family.conventions.map((at) => conventions[at]);
  // Golden-angle steps keep the largest families far apart in hue.
  if (!family.isRest) family.hue = 255 + rank * 137.5;
  for (const member of family.members) member.families.push(family);
  for (const convention of family.conventions) Object.assign(convention, { family, hue: family.hue });
});

for (const split of splits) for (const form of split.forms) form.classes = classesAt(form.classes);

for (const finding of findings) {
  finding.declared = classes[finding.declaration];
  finding.declared.findings.push(finding);
}

const hasLanguages =
  new Set([...conventions, ...splits].map((each) => each.language).filter(Boolean)).size > 1;
