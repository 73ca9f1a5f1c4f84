(mod_item name: (identifier) @name body: (_)) @namespace
(function_item name: (identifier) @name) @scope

(struct_item name: (type_identifier) @name) @definition.struct
(enum_item name: (type_identifier) @name) @definition.enum
(union_item name: (type_identifier) @name) @definition.union
(trait_item name: (type_identifier) @name) @definition.trait

(trait_item bounds: (trait_bounds [(type_identifier) (scoped_type_identifier) (generic_type)] @base))
((impl_item trait: (_) @base type: [(type_identifier) (scoped_type_identifier) (generic_type)] @name) @implementation
  (#not-match? @implementation "^[^{]*![\\w\\s:]+for\\b"))

; Macros such as `pin_project!` and `cfg_if!` wrap ordinary items; `quote!` holds a template.
((macro_invocation macro: (_) @_macro (token_tree) @code)
  (#not-match? @_macro "quote(_spanned)?$")
  (#match? @code "\\b(struct|enum|union|trait|impl)\\b"))

[(line_comment) (block_comment) (string_literal) (raw_string_literal) (char_literal)] @text
