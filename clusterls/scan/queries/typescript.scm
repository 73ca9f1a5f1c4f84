(internal_module name: [(identifier) (nested_identifier)] @name) @namespace
(module name: [(identifier) (nested_identifier)] @name) @namespace

(class_declaration name: (_) @name) @definition.class
(abstract_class_declaration name: (_) @name) @definition.class
(class name: (_) @name) @definition.class
(interface_declaration name: (_) @name) @definition.interface
(enum_declaration name: (_) @name) @definition.enum

(_
  name: (_)
  (class_heritage
    [(extends_clause value: [(identifier) (member_expression) (instantiation_expression)] @base)
     (implements_clause (_) @base)]))
(extends_type_clause type: (_) @base)
