import pytest

HOME = {"src/core.ts": "export class «Old» { static make(): «Old» { return new «Old»(); } }\n"}
IMPORT = 'import { «Old» } from "./core";\n'
USES = {
    "import": IMPORT + "class A extends «Old» implements «Old» { a: «Old»[] = [«Old».make()]; Old = 1; }",
    "alias": 'import { «Old» as Short, type «Old» as T } from "./core.js"; new Short();',
    "namespace": 'import * as c from "./core"; let a: c.«Old» = new c.«Old»(); c["«Old»"]; import X '
    "= c.«Old»;",
    "destructuring": 'import * as c from "./core"; const { «Old» } = c; { const { «Old»: X } = c; } «Old»;',
    "assigned pattern": 'let Old; ({ «Old→New: Old» } = await import("./core"));',
    "dynamic import": 'import("./core").then((m) => m.«Old»); import("./core").then(({ «Old» }) => «Old»);',
    "import type": 'let a: import("./core").«Old»; let m: typeof import("./core"); m.«Old»;',
    "shorthand": IMPORT + "const a = { «Old→Old: New», b: «Old» }; a.Old;",
    "shadowing": IMPORT + "function f(Old) { return Old as «Old»; } function g<Old>(a: Old) { «Old»; }",
    "blocks": IMPORT + "{ let Old; Old; } try {} catch (Old) { Old } for (const Old of a) Old; «Old»;",
    "var": IMPORT + "function f() { if (a) { var Old; } Old; } const g = Old => Old;",
    "library": 'import { Old } from "lib"; import * as lib from "@scope/lib"; new Old(); lib.Old;',
    "namesake": "export class Old {} enum Kind { Old } Kind.Old;",
    "augmentation": 'import "./core"; declare module "./core" { interface «Old» { a: «Old» } }',
    "local export": IMPORT + "export { «Old», «Old» as Other }; export default «Old»;",
    "text": IMPORT + "// Old\n`Old ${«Old»}`; 'Old'; const $Old = 1, Old$ = 2;",
}


@pytest.mark.parametrize("source", USES.values(), ids=USES)
def test_references(rename, source):
    assert not rename(HOME | {"src/user.ts": source}).moves


def test_barrels(rename):
    rename(
        HOME
        | {
            "src/index.ts": 'export * from "./core"; export * from "./more"; export * as all from "./core";',
            "src/more.ts": 'export * from "."; export { «Old» as Other } from "./core";',
            "src/named.ts": 'export { «Old» } from "./core";',
            "a.ts": 'import { «Old», all, Other } from "./src"; all.«Old»;',
            "c.ts": 'import * as s from "./src"; f() satisfies s.all.«Old»; f() as s.all.«Old»;',
            "b.tsx": 'import { «Old» } from "./src/named"; <«Old» Old="a"><«Old» /></«Old»>;',
        }
    )


def test_default_export_and_its_file(rename):
    plan = rename(
        {
            "Old.tsx": "export default class «Old» {}",
            "a.ts": 'import «Old» from "./«Old»"; import Any from "./«Old».js"; «Old»; jest.mock("./«Old»");',
            "b.ts": 'export { default as «Old» } from "./«Old»";',
            "c.ts": 'import { «Old» } from "./b"; import css from "./Old.css";',
        }
    )
    assert plan.moves == {"Old.tsx": "New.tsx"}


def test_class_takes_the_name_that_its_file_and_importers_have(rename):
    assert not rename(
        {"New.ts": "export default class «Old» {}", "a.ts": 'import New from "./New"; New;'}
    ).moves


def test_paths_and_workspace_packages(rename):
    rename(
        {
            "lib/src/core.ts": HOME["src/core.ts"],
            "lib/package.json": '{"name": "@my/lib", "main": "dist/core.js"}',
            "base.json": '{"compilerOptions": {"paths": {"@/*": ["./lib/src/*"],}}, // Comment\n}',
            "app/tsconfig.json": '{"extends": "../base"}',
            "app/a.ts": 'import { «Old» } from "@/core";',
            "app/b.ts": 'import { «Old» } from "@my/lib";',
            "app/c.ts": 'import { «Old» } from "@my/lib/dist/core";',
        }
    )


def test_merged_declarations_and_namespaces(rename):
    rename(
        {
            "a.ts": "export namespace N.M { export interface «Old» {} export const «Old» = f(); }\n"
            "export namespace N { let a: M.«Old»; export namespace M { «Old»; } }\nclass Old {}",
            "b.ts": 'import { N } from "./a"; let a: N.M.«Old» = N.M.«Old»;',
        }
    )


def test_interface_beside_a_global_value(rename):
    rename({"a.ts": "export interface «Response» {}\nlet a: «Response» = new Response();"})


@pytest.mark.parametrize(
    "exports",
    [
        "module.exports = { «Old» };",
        "module.exports = { «Old»: «Old» };",
        "exports.«Old» = «Old»; exports.«Old»;",
    ],
)
def test_commonjs(rename, exports):
    rename(
        {
            "core.js": f"class «Old» {{}}\n{exports}",
            "core.d.ts": "export declare class «Old» {}",
            "index.js": 'module.exports = { ...require("./core") };',
            "a.js": 'const { «Old» } = require("./index"); const X = require("./core").«Old»; «Old»;',
            "b.mjs": 'import core from "./core.js"; core.«Old»;',
        }
    )


def test_commonjs_single_export(rename):
    user = 'const «Old» = require("./«Old»"); «Old».Old;'
    rename({"Old.js": "module.exports = class «Old» {};\nmodule.exports.Old = module.exports;", "a.js": user})


def test_import_of_a_missing_file_is_listed(rename):
    assert rename(HOME | {"a.ts": 'import { Old } from "./missing";'}).mentions


def test_typings_apart_from_the_code(rename):
    rename(
        {
            "lib/core.js": "export class «Old» {}",
            "index.js": 'export { «Old» } from "./lib/core.js";',
            "package.json": '{"name": "own", "main": "index.js", "types": "typings/index.d.ts"}',
            "typings/index.d.ts": "export class «Old» { copy(): «Old»; }",
            "tests/a.js": 'import { «Old» } from "..";',
        }
    )


def test_package_that_declares_its_own_name(rename):
    api = {
        "api/package.json": '{"name": "api"}',
        "api/index.d.ts": 'declare module "api" { interface Old {} }',
    }
    rename(HOME | api | {"a.ts": 'import * as api from "api"; let a: api.Old;'})


def test_global_scripts(rename):
    rename({"a.js": "class «Old» {}", "b.js": "new «Old»();"})


HABIT = {"big-box.model.ts": "export class BigBoxModel {}", "red-car.view.ts": "export class RedCarView {}"}


def test_file_follows_the_projects_habit(rename):
    user = 'import { «UserMgr» } from "./«user.mgr→user-account.manager»";'
    plan = rename({"user.mgr.ts": "export class «UserMgr» {}", "a.ts": user} | HABIT, "UserAccountManager")
    assert plan.moves == {"user.mgr.ts": "user-account.manager.ts"}


def test_file_stays_without_a_habit_or_when_a_manifest_names_it(rename):
    assert not rename({"user-mgr.ts": "export class «UserMgr» {}"}).moves
    assert not rename({"Old.ts": "export class «Old» {}", "package.json": '{"main": "lib/Old.js"}'}).moves


REFUSALS = {
    "unknown object": ({"a.js": "export const f = (m) => m.Old;"}, "cannot tell"),
    "module in an object": (
        {"a.ts": 'import * as c from "./src/core"; const o = { c }; o.c.Old;'},
        "cannot tell",
    ),
    "module through a library": ({"a.ts": 'import f from "lib"; f("./src/core").Old;'}, "cannot tell"),
    "in scope": ({"src/a.ts": 'import { Old } from "./core"; import New from "lib";'}, "is taken"),
    "hidden": ({"src/a.ts": 'import { Old } from "./core"; (New) => Old;'}, "is taken"),
    "captures a global": ({"src/a.ts": 'import { Old } from "./core"; new New();'}, "is taken"),
    "barrel": (
        {"src/b.ts": "export const New = 1;", "src/index.ts": 'export * from "./core"; export * from "./b";'},
        "already exports",
    ),
    "ambient": ({"src/core.ts": "export declare class «Old» {}"}, "defined elsewhere"),
    "global interface": (
        {"src/core.ts": "export {}; declare global { interface «Old» {} }"},
        "defined elsewhere",
    ),
}


@pytest.mark.parametrize(("files", "reason"), REFUSALS.values(), ids=REFUSALS)
def test_refusals(rename, files, reason):
    assert reason in rename.refusal(HOME | files)


def test_jsx_needs_a_capital(rename):
    assert "HTML tag" in rename.refusal({"a.jsx": "export class «Old» {}\n<Old />;"}, "lower")
