(class_declaration declaration_kind: ["class" "actor"] name: (_) @name) @definition.class
(class_declaration declaration_kind: "struct" name: (_) @name) @definition.struct
(class_declaration declaration_kind: "enum" name: (_) @name) @definition.enum
(class_declaration declaration_kind: "extension" name: (_) @name) @extension
(protocol_declaration name: (_) @name) @definition.interface

(inheritance_specifier inherits_from: (user_type) @base)

[(comment) (multiline_comment) (line_string_literal) (multi_line_string_literal) (raw_string_literal)] @text
