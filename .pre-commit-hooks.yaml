- id: clusterls
  name: clusterls
  description: Report class names that do not fit the way the repository names its classes.
  entry: clusterls check --quiet
  language: python
  require_serial: true
  verbose: true  # Or pre-commit would hide the infos of a run that passes.
  files: \.(pyi?|java|[mc]?ts|tsx|[mc]?js|jsx|cs|kts?|scala|go|rs|cpp|cc|cxx|hpp|hh|hxx|h|php|rb|rake|swift)$
