(file_scoped_namespace_declaration name: (_) @name) @package
(namespace_declaration name: (_) @name) @namespace

(class_declaration name: (identifier) @name) @definition.class
(interface_declaration name: (identifier) @name) @definition.interface
(enum_declaration name: (identifier) @name) @definition.enum
(record_declaration name: (identifier) @name) @definition.record
(struct_declaration name: (identifier) @name) @definition.struct

(base_list
  [(identifier) (qualified_name) (generic_name) (alias_qualified_name) (primary_constructor_base_type)] @base)

[(comment) (string_literal) (verbatim_string_literal) (raw_string_literal) (character_literal)
 (preproc_pragma) (preproc_region) (preproc_endregion) (preproc_nullable)] @text
