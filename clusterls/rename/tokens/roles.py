"""What an identifier does where it stands, in each language that is renamed by its tokens."""

import re
from enum import Enum, auto
from functools import cache

from clusterls.rename.families import grammar_of
from clusterls.rename.file import File, remembered
from clusterls.rename.trees import field, fills, outermost, parent_of, parts, text_of
from clusterls.scan.outline.masking import BLOCK_COMMENT, DOUBLE, LINE_COMMENT, SINGLE, mask, token_pattern
from clusterls.scan.syntax import Node


class Role(Enum):
    TEXT = auto()
    TYPE = auto()
    """Only a type can stand here."""
    NAME = auto()
    """A type or a value."""
    FIELD = auto()
    """Uses a value. In Go, a field has a type's name if it embeds the type."""
    LABEL = auto()
    """Never a type: a named argument, a method's call, a package."""
    VALUE = auto()
    """Declares a variable, function, member or enum case."""
    ALIAS = auto()
    """Declares a type that is not scanned: an alias, a type parameter, a forward declaration."""


# Each entry is the type of the identifier's parent. A field may follow; `0` means the first named child.
_ROLES = {
    ("java", Role.VALUE): "variable_declarator.name formal_parameter.name catch_formal_parameter.name "
    "resource.name enum_constant.name enhanced_for_statement.name instanceof_expression.name "
    "lambda_expression.parameters inferred_parameters type_pattern record_pattern_component "
    "method_declaration.name",
    ("java", Role.LABEL): "method_invocation.name element_value_pair.key "
    "annotation_type_element_declaration.name switch_label labeled_statement break_statement "
    "continue_statement",
    ("java", Role.ALIAS): "type_parameter.0",
    ("csharp", Role.TYPE): "base_list type_argument_list explicit_interface_specifier qualified_name "
    "type_pattern alias_qualified_name generic_name attribute.name as_expression.right is_expression.right "
    "constructor_declaration.name destructor_declaration.name",
    ("csharp", Role.VALUE): "variable_declarator.name parameter.name property_declaration.name "
    "event_declaration.name method_declaration.name enum_member_declaration.name foreach_statement.left "
    "catch_declaration.name declaration_pattern.name declaration_expression.name "
    "local_function_statement.name from_clause.name",
    ("csharp", Role.LABEL): "argument.name attribute_argument.0 tuple_element.name "
    "member_binding_expression.name assignment_expression.left invocation_expression.function subpattern "
    "name_equals name_colon anonymous_object_creation_expression with_initializer.0 using_directive.name",
    ("csharp", Role.ALIAS): "type_parameter.name delegate_declaration.name",
    ("kotlin", Role.TYPE): "user_type this_expression super_expression",
    ("kotlin", Role.VALUE): "class_parameter parameter variable_declaration enum_entry "
    "function_declaration.name",
    ("kotlin", Role.ALIAS): "type_alias.type type_parameter companion_object.name",
    ("scala", Role.TYPE): "access_qualifier object_definition.name",
    ("scala", Role.VALUE): "class_parameter.name parameter.name val_definition.pattern "
    "var_definition.pattern val_declaration.name var_declaration.name function_definition.name "
    "function_declaration.name simple_enum_case.name binding.name",
    ("scala", Role.ALIAS): "type_definition.name type_parameters.name covariant_type_parameter.name "
    "contravariant_type_parameter.name full_enum_case.name",
    ("go", Role.VALUE): "field_declaration.name method_elem.name method_declaration.name "
    "function_declaration.name parameter_declaration.name variadic_parameter_declaration.name "
    "var_spec.name const_spec.name",
    ("go", Role.FIELD): "selector_expression.field",
    ("go", Role.LABEL): "package_clause import_spec.name qualified_type.package",
    ("go", Role.ALIAS): "type_alias.name type_parameter_declaration.name",
    ("rust", Role.VALUE): "enum_variant.name const_item.name static_item.name function_item.name",
    ("rust", Role.LABEL): "macro_definition.name macro_invocation.macro associated_type.name "
    "type_binding.name field_declaration.name field_expression.field field_initializer.field",
    ("rust", Role.ALIAS): "type_item.name type_parameter.name mod_item.name",
    ("cpp", Role.VALUE): "enumerator.name function_declarator.declarator field_declaration.declarator "
    "parameter_declaration.declarator optional_parameter_declaration.declarator declaration.declarator "
    "init_declarator.declarator pointer_declarator.declarator array_declarator.declarator "
    "reference_declarator for_range_loop.declarator",
    ("cpp", Role.LABEL): "field_expression.field field_designator",
    ("cpp", Role.ALIAS): "alias_declaration.name type_definition.declarator type_parameter_declaration "
    "optional_type_parameter_declaration.name variadic_type_parameter_declaration "
    "namespace_definition.name preproc_def.name preproc_function_def.name",
    ("php", Role.LABEL): "variable_name const_element.0 enum_case.name method_declaration.name "
    "argument.name function_definition.name function_call_expression.function scoped_call_expression.name "
    "member_access_expression.name member_call_expression.name nullsafe_member_access_expression.name "
    "nullsafe_member_call_expression.name",
    ("ruby", Role.LABEL): "method.name singleton_method.name call.method",
    ("ruby", Role.ALIAS): "assignment.left",
    ("swift", Role.VALUE): "enum_entry.name pattern.bound_identifier parameter.name "
    "function_declaration.name",
    ("swift", Role.LABEL): "value_argument_label parameter.external_name",
    ("swift", Role.ALIAS): "typealias_declaration.name associatedtype_declaration.name type_parameter.0",
}
_JAVA_TEXT = token_pattern(LINE_COMMENT, BLOCK_COMMENT, DOUBLE, SINGLE)
_EVIDENT_USE = re.compile(rb"(\.\w|::)|\s+(?!instanceof|extends)\w|(?:,[\w\s,.?<]*)?>")
_GO_DEFINITIONS = ("short_var_declaration", "range_clause", "type_switch_statement", "receive_statement")


@cache
def _places(language: str, parent: str) -> list[tuple[str, Role]]:
    entries = [
        (entry.partition("."), role) for role in Role for entry in _ROLES.get((language, role), "").split()
    ]
    return [(place, role) for (holder, _, place), role in entries if holder == parent]


def role_of(file: File, offset: int, word: str) -> Role:
    if file.path.endswith(".java") and (role := _evident_role(file, offset, word)):
        return role
    token, language = file.node_at(offset), grammar_of(file.path)
    assert language
    if token.type == "preproc_arg":  # The body of a macro is one token.
        return Role.TEXT if file.seems_quoted(offset) or file.seems_comment(offset) else Role.NAME
    if language.name == "kotlin" and token.type == "string_content" and file.before(offset, 1) == b"$":
        return Role.NAME
    if token.type == "simple_symbol" and re.search(rb"(autoload|private_constant)\W+$", file.before(offset)):
        return Role.TYPE
    if token.type == "implicit_parameter":
        return Role.VALUE
    is_name = "identifier" in token.type or token.type in ("name", "constant")
    if not is_name or text_of(token).strip("`@").removeprefix("r#") != word:
        return Role.TEXT
    if role := _special_role(file, token, language.name):
        return role
    parent = parent_of(token)
    for place, role in _places(language.name, parent.type):
        if (
            token == parts(parent)[0]
            if place == "0"
            else fills(token, place)
            if place
            else _is_plain(token, role)
        ):
            return role
    return Role.TYPE if token.type in ("type_identifier", "namespace_identifier") else Role.NAME


def _evident_role(file: File, offset: int, word: str) -> Role | None:
    """Most Java is clear from the next few characters, which saves parsing hundreds of files."""
    code, line = _java_code(file), file.before(offset).lstrip()
    if offset >= len(code) or line.startswith(b"package ") or line[-1:] == b"$" or not line[-1:].isascii():
        return None
    if not code[offset]:
        return Role.TEXT
    use = _EVIDENT_USE.match(code, offset + len(word.encode()))
    if line.startswith(b"import ") or (use and use[1]):
        return Role.NAME
    return Role.TYPE if use and not _may_be_type_parameter(file, word) else None


@remembered
def _java_code(file: File) -> bytes:
    return b"" if b'"""' in file.source else mask(file.source, _JAVA_TEXT)


@remembered
def _may_be_type_parameter(file: File, word: str) -> bool:
    lines = (file.before(offset) for offset in file.offsets(word))
    return any(
        re.search(rb"(?:^|[\s;{}]|(?:class|interface|record)\s+\w+)<[^=(){};]*$", line) for line in lines
    )


def _is_plain(token: Node, role: Role) -> bool:
    """Where the grammar has no field, the type in `Type name` must not pass for the name."""
    return role is not Role.VALUE or token.type != "type_identifier"


def _special_role(file: File, token: Node, language: str) -> Role | None:
    parent, rest = parent_of(token), file.after(token.end_byte, 40)
    above = parent_of(parent)
    match language:
        case "java" | "kotlin" | "scala" if file.before(token.start_byte).lstrip().startswith(b"package "):
            return Role.LABEL if re.fullmatch(rb"\s*package [\w.]*", file.before(token.start_byte)) else None
        case "kotlin" | "scala" if re.match(rb"\s*=[^=>]", rest) and "arguments" in above.type:
            return Role.LABEL
        case "go" if parent.type == "expression_list" and above.type in _GO_DEFINITIONS:
            return Role.VALUE if fills(parent, "left", "alias") else None
        case "go" if above.type == "keyed_element" and parent == parts(above)[0]:
            return Role.FIELD
        case "rust" if parent.type == "type_item" and parent_of(above).type == "impl_item":
            return Role.LABEL if fills(token, "name") else None
        case "rust" if re.search(rb"derive\([^)]*$", file.before(token.start_byte)):
            return Role.TEXT  # A macro, which often has a trait's name.
        case "php" if file.before(token.start_byte, 2) == b"::":
            return Role.LABEL
        case "php" if parent.type == "namespace_name":  # `Name\Inner` goes through an import of `Name`.
            is_full = re.search(rb"(\\|use |namespace )$", file.before(token.start_byte))
            return Role.LABEL if is_full else Role.TEXT
        case "rust" if rest.startswith(b"::"):
            return Role.TYPE
        case "csharp":
            return _csharp_role(token, rest)
        case "cpp" if file.before(token.start_byte, 6) == b"using " and re.match(rb"\s*=", rest):
            return Role.ALIAS  # Even where macros garble the tree.
        case "cpp":
            return _cpp_role(token, rest)
    return None


def _cpp_role(token: Node, rest: bytes) -> Role | None:
    """Macros make the grammar take many a type for the name of a variable or function."""
    parent = parent_of(token)
    if parent.type.endswith("_specifier") and re.match(rb"\s*;", rest) and fills(token, "name"):
        return Role.TYPE if parent_of(parent).type == "friend_declaration" else Role.ALIAS
    if parent.type in ("alias_declaration", "type_definition") and not fills(
        token, "type"
    ):  # `typedef struct Name Name;`
        aliased = re.split(r"\W+", text_of(field(parent, "type")).partition("{")[0])
        return Role.TYPE if text_of(token) in aliased else None
    if (
        re.match(rb"\s*::|<|\s*[*&]+\s*[\w,)>]|\s+(?!const|noexcept)\w", rest)
        and "preproc" not in parent.type
    ):
        return None if parent.type == "field_expression" or parent.type.endswith("definition") else Role.TYPE
    if parent.type == "function_declarator":
        returned = text_of(
            field(parent_of(outermost(parent, ("pointer_declarator", "reference_declarator"))), "type")
        )
        return Role.TYPE if re.fullmatch(r"(?:[A-Z\d]*_[A-Z\d_]+)?", returned) else None  # A constructor.
    return None


def _csharp_role(token: Node, rest: bytes) -> Role | None:
    """In an expression a type can only qualify a member, be a pattern, or be the subject of `nameof`."""
    parent, holder = parent_of(token), parent_of(outermost(token, ["qualified_name"]))
    is_opened = holder.type == "using_directive" and not re.search(r"\bstatic\b|=", text_of(holder))
    if "namespace" in holder.type or is_opened or (parent.type == "generic_name" and _is_call(parent)):
        return Role.LABEL
    if fills(token, "type", "returns") or (holder.type == "using_directive" and not fills(token, "name")):
        return Role.TYPE
    is_label = parent.type in ("attribute_argument", "subpattern", "anonymous_object_creation_expression")
    is_pattern = parent_of(outermost(token, ["invocation_expression"])).type == "constant_pattern"
    return Role.NAME if is_pattern or (is_label and not re.match(rb"\s*[:=]", rest)) else None


def _is_call(name: Node) -> bool:
    return fills(name, "function") or (fills(name, "name") and fills(parent_of(name), "function"))
