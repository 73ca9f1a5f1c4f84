(class name: (_) @name) @definition.class
(module name: (_) @name) @definition.module
((assignment left: (constant) @name right: (call receiver: (_) @_maker method: (_) @_method)) @definition.class
  (#match? @_maker "^(::)?(Class|Struct|Data)$")
  (#any-of? @_method "new" "define"))

(superclass [(constant) (scope_resolution) (element_reference)] @base)
((assignment left: (constant) right: (call receiver: (_) @_maker arguments: (_ . [(constant) (scope_resolution)] @base)))
  (#match? @_maker "^(::)?Class$"))
((_ name: [(constant) (scope_resolution)]
    body: (body_statement (call !receiver method: (_) @_mixer arguments: (_ [(constant) (scope_resolution)] @base))))
  (#any-of? @_mixer "include" "prepend"))
