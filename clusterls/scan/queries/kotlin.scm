(package_header (qualified_identifier) @name) @package
(companion_object name: (identifier) @name) @scope

(class_declaration name: (identifier) @name) @definition.class
(class_declaration "interface" name: (identifier) @name) @definition.interface
(class_declaration (modifiers (class_modifier "enum")) name: (identifier) @name) @definition.enum
(object_declaration name: (identifier) @name) @definition.object

(class_declaration (delegation_specifiers (delegation_specifier) @base))
(object_declaration (delegation_specifiers (delegation_specifier) @base))

[(line_comment) (block_comment) (string_literal) (multiline_string_literal) (character_literal)] @text
