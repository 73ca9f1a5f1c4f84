(internal_module name: [(identifier) (nested_identifier)] @name) @namespace
(module name: [(identifier) (nested_identifier)] @name) @namespace
(module name: (string) @name) @foreign
(ambient_declaration "global" @name) @foreign

(class_declaration name: (_) @name) @definition.class
(abstract_class_declaration name: (_) @name) @definition.class
(class name: (_) @name) @definition.class
(interface_declaration name: (_) @name) @definition.interface
(enum_declaration name: (_) @name) @definition.enum
(type_alias_declaration name: (_) @name) @definition.alias

(_
  name: (_)
  (class_heritage
    [(extends_clause value: [(identifier) (member_expression) (instantiation_expression)] @base)
     (implements_clause (_) @base)]))
(extends_type_clause type: (_) @base)

[(comment) (string) (template_string) (regex)] @text

; React components, which count only in a file that uses JSX.
(program (function_declaration name: (_) @name) @definition.component)
(export_statement (function_declaration name: (_) @name) @definition.component)
(export_statement value: (call_expression (arguments (function_expression name: (_) @name) @definition.component)))
(program (lexical_declaration . (variable_declarator
  name: (identifier) @name value: [(arrow_function) (function_expression)]) @definition.component))
((program (lexical_declaration . (variable_declarator
  name: (identifier) @name value: (_) @_wrapper) @definition.component))
  (#match? @_wrapper "^(React[.])?(memo|forwardRef|observer)\\s*[<(]"))
(export_statement (lexical_declaration . (variable_declarator
  name: (identifier) @name value: [(arrow_function) (function_expression)]) @definition.component))
((export_statement (lexical_declaration . (variable_declarator
  name: (identifier) @name value: (_) @_wrapper) @definition.component))
  (#match? @_wrapper "^(React[.])?(memo|forwardRef|observer)\\s*[<(]"))
