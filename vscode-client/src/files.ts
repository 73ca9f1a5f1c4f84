/** Globs, not language ids: a Kotlin or Scala file is plain text until another extension claims it. */
export const SOURCE_FILES =
  "**/*.{py,pyi,java,ts,mts,cts,tsx,js,jsx,mjs,cjs,cs,kt,kts,scala,go,rs,cpp,cc,cxx,hpp,hh,hxx,h,php,rb,rake,swift}";
export const CONFIG_FILES = "**/{clusterls.toml,clusterls-baseline.json,pyproject.toml,.gitignore}";
