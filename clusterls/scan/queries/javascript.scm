(class_declaration name: (_) @name) @definition.class
(class name: (_) @name) @definition.class

(_ name: (_) (class_heritage [(identifier) (member_expression)] @base))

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
