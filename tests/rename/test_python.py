import pytest

HOME = {"app/__init__.py": "", "app/core.py": "class «Old»:\n    pass\n"}

USES = {
    "import": "from app.core import «Old»\n«Old»()\nclass Sub(«Old»): pass",
    "alias": "from app.core import «Old» as Short\nShort()",
    "relative": "from .core import «Old»\nfrom . import core\ncore.«Old»",
    "module": "import app.core\nimport app.core as c\napp.core.«Old», c.«Old»\nm = c\nm.«Old»",
    "star": "from .core import *\n«Old»()",
    "re-export": "from .core import «Old» as «Old»\n__all__ = ['«Old»']\n__all__ += ('«Old»',)\n"
    "__all__.append('«Old»')",
    "library": "from requests import Old\nimport requests\nOld(), requests.Old, requests.session().Old",
    "parameter": "from .core import «Old»\ndef f(Old, b=«Old»):\n    return Old\nf(Old=«Old»)",
    "local": "from .core import «Old»\ndef f():\n    Old = 1\n    def g():\n        nonlocal Old\n"
    "        Old",
    "global": "from .core import «Old»\ndef f():\n    Old = 1\n    def g():\n        global «Old»\n"
    "        «Old»",
    "comprehension": "from .core import «Old»\n[Old for Old in «Old»], lambda Old: Old, «Old»",
    "with and for": "from .core import «Old»\ndef f():\n    with a as (b, Old): Old\ndef g():\n"
    "    for Old in a: Old",
    "class attribute": "from .core import «Old»\nclass A:\n    Old = «Old»\n    b = Old\n"
    "    def f(self):\n        return «Old», self.Old\nA.Old",
    "import in a class": "class A:\n    from .core import «Old→New as Old»\nA.Old",
    "subclass of the same name": "from .core import «Old→New as Old»\nclass Old(Old): pass\nOld()",
    "star, then the same name": "from .core import *\nclass Old(«Old»): pass\nOld()",
    "fallback": "try:\n    from .core import «Old»\nexcept ImportError:\n    «Old» = None\n«Old»",
    "either": "try:\n    from fast import Old\nexcept ImportError:\n"
    "    from .core import «Old→New as Old»\nOld",
    "annotations": "from .core import «Old»\nfrom . import core\n"
    "def f(a: '«Old»', b: list['core.«Old» | None'], c: Literal['Old'], d: \"Literal['Old']\",\n"
    "      e: Annotated['«Old»', 'Old'] = 'Old') -> '«Old»':\n"
    "    x = []  # type: list[«Old»]\n    y = 1  # type: ignore Old\n    return cast('«Old»', 'Old')",
    "typing calls": "from .core import «Old»\nT = TypeVar('Old', bound='«Old»')\nA = Optional['«Old»']\n"
    "B: TypeAlias = '«Old»'\ntable['Old']\nclass C(Base['«Old»']): pass",
    "f-string": "from .core import «Old»\nf'Old {«Old».x}'",
    "match": "from . import core\nfrom .core import «Old»\nmatch x:\n"
    "    case «Old»(Old=1) | core.«Old»(): pass",
    "type parameter": "from .core import «Old»\ndef f[Old]():\n    return Old\ndef g[T: «Old»](): pass",
    "import_module": "import importlib\nimportlib.import_module('app.core').«Old»",
    "longer name": "from .core import «Old»\nOldé = éOld = Older = «Old»",
}


@pytest.mark.parametrize("source", USES.values(), ids=USES)
def test_references(rename, source):
    rename(HOME | {"app/user.py": source + "\n"})


def test_chains_of_re_exports_in_a_src_layout(rename):
    rename(
        {
            "src/app/core.py": "__all__ = ['«Old»']\nclass «Old»: pass\n",
            "src/app/core.pyi": "class «Old»:\n    def copy(self) -> «Old»: ...\n",
            "src/app/__init__.py": "from .core import *\nfrom . import *\n",
            "src/app/other.py": "class Old: pass\n",
            "tests/test_a.py": "import app\nfrom app import «Old», other\napp.«Old», other.Old\n",
        }
    )


def test_star_import_respects_all(rename):
    rename(
        {"a.py": "__all__ = ['x']\nclass «Old»: pass\n", "b.py": "from lib import *\nfrom a import *\nOld\n"}
    )


def test_each_service_imports_its_own_module(rename):
    rename(
        {
            "one/models.py": "class «Old»: pass\n",
            "one/main.py": "from models import «Old»\n",
            "two/models.py": "class Old: pass\n",
            "two/main.py": "from models import Old\n",
        }
    )


def test_module_named_like_a_library(rename):
    own = "import logging\nclass «Handler»(logging.Handler): pass\n"
    rename({"app/__init__.py": "", "app/logging.py": own, "app/b.py": "from logging import Handler\n"})


def test_import_that_may_reach_into_a_package(rename):
    files = {
        "apps/__init__.py": "",
        "apps/shop/__init__.py": "",
        "apps/shop/models.py": "class «Old»: pass\n",
    }
    assert rename(files | {"b.py": "from models import Old\n"}).mentions
    assert rename(files | {"b.py": "from shop.models import «Old»\n"}).mentions[0].note


def test_class_that_hides_a_builtin(rename):
    rename({"a.py": "class «TimeoutError»(TimeoutError): pass\nraise «TimeoutError»\n"})


def test_nested_and_inherited(rename):
    rename(
        {
            "a.py": "class A:\n    class «Old»: pass\n    x: '«Old»' = «Old»()\n"
            "    def f(self):\n        return self.«Old», type(self).«Old», Old\n",
            "b.py": "from a import A\nclass B(A):\n    def f(self, a: A):\n        super().«Old», a.«Old»\n"
            "B.«Old», B().«Old»\nclass C:\n    class Old: pass\nC.Old\n",
        }
    )


def test_mangled_private_names(rename):
    home = "class «Old»:\n    def f(self):\n        setattr(self, '«_Old__a→_New__a»', self.__a)\n"
    files = {"a.py": home, "b.py": "x.«_Old__a→_New__a», x._Old__b\n"}
    rename(files)
    assert "cannot tell" in rename.refusal(files | {"c.py": "class Old:\n    __a = 1\n"})


def test_local_class(rename):
    rename({"a.py": "def f(x):\n    class «Old»: pass\n    «Old», x.Old\ndef g():\n    class Old: pass\n"})


def test_mentions(rename):
    plan = rename(
        HOME | {"app/user.py": "# Old\npatch('app.core.«Old»')\n", "conf.yml": "a: Older\nb: app.Old\n"}
    )
    places = [(each.path, each.line, each.column) for each in plan.mentions]
    assert places == [("app/user.py", 1, 3), ("app/user.py", 2, 17), ("conf.yml", 2, 8)]


ONE_A_FILE = {
    "app/user_mgr.py": "class «UserMgr»: pass\n",
    "app/__init__.py": "from .«user_mgr→user_manager» import «UserMgr»\n",
    "app/big_box.py": "class BigBox: pass\n",
    "app/red_car.py": "class RedCar: pass\n",
}


def test_module_moves_where_that_is_the_habit(rename):
    user = (
        "import app.«user_mgr→user_manager»\nfrom app import «user_mgr→user_manager as user_mgr»\n"
        "app.«user_mgr→user_manager».«UserMgr», user_mgr.«UserMgr»\ndef f(user_mgr): f(user_mgr=user_mgr)\n"
    )
    assert rename(ONE_A_FILE | {"b.py": user}, "UserManager").moves == {
        "app/user_mgr.py": "app/user_manager.py"
    }


def test_module_stays_if_a_string_names_it(rename):
    assert not rename.plan(ONE_A_FILE | {"b.py": "patch('app.user_mgr.time')\n"}).moves


REFUSALS = {
    "unknown object": ({"b.py": "def f(module):\n    return module.Old\n"}, "b.py:2:19: cannot tell"),
    "taken at home": (
        {"app/core.py": "class «Old»: pass\nNew = 1\n"},
        "app/core.py:2:1: the name `New` is taken",
    ),
    "taken by an import": ({"b.py": "from lib import New\nfrom app.core import Old\n"}, "is taken"),
    "hidden by a local": ({"b.py": "from app.core import *\ndef f(New):\n    Old()\n"}, "is taken"),
    "captures": (
        {"b.py": "from lib import *\nfrom app.core import *\nNew()\n"},
        "b.py:3: the name `New` is taken",
    ),
    "star may win": ({"b.py": "Old = 1\nfrom app.core import *\nOld\n"}, "both bind"),
    "visitor": ({"b.py": "class V:\n    def visit_Old(self, node): ...\n"}, "b.py:2:9: a visitor"),
    "cython": ({"b.pyx": "from app.core import Old\n"}, ".pyx files"),
    "override": (
        {"app/core.py": "class A:\n    class «Old»: pass\nclass B(A):\n    class Old: pass\n"},
        "override each other",
    ),
    "framework": ({"app/core.py": "class A(Model):\n    class «Old»: pass\n"}, "by its name"),
}


@pytest.mark.parametrize(("files", "reason"), REFUSALS.values(), ids=REFUSALS)
def test_refusals(rename, files, reason):
    assert reason in rename.refusal(HOME | files)


def test_names_that_tools_look_for(rename):
    assert "pytest" in rename.refusal({"test_a.py": "class «TestA»:\n    def test_a(self): ...\n"})
    assert "Django" in rename.refusal({"management/commands/a.py": "class «Command»(Base): pass\n"})


@pytest.mark.parametrize("name", ["class", "1st", "a.b", "", "__Hidden", "ﬁle", "Old"])
def test_bad_new_names(rename, name):
    assert f"`{name}`" in rename.refusal(HOME, name)


def test_star_import_would_drop_a_private_name(rename):
    assert "would not mean" in rename.refusal(HOME | {"b.py": "from app.core import *\nOld\n"}, "_New")


MODELS = {
    "subclass of a model": ("class «Old»(Page): pass", True),
    "beside an abstract model": ("class «Old»(models.Model): pass", True),
    "beside a named table": ("class A(Page):\n    class Meta: db_table = 'a'\nclass «Old»(Page): pass", True),
    "named table": ("class «Old»(Page):\n    class Meta: db_table = 'a'", False),
    "abstract": ("class «Old»(Page):\n    class Meta: abstract = True", False),
    "no model": ("class «Old»(dict): pass", False),
}


@pytest.mark.parametrize(("source", "has_table"), MODELS.values(), ids=MODELS)
def test_table_named_after_a_model(rename, source, has_table):
    bases = "class Base(models.Model):\n    class Meta: abstract = True\nclass Page(Base): pass\n"
    plan = rename({"models.py": f"{bases}{source}\n"})
    assert any("database table" in each.note for each in plan.mentions) == has_table
