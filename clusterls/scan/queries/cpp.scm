(namespace_definition name: (_) @name) @namespace

; Without a body it is a forward declaration, or a use.
(class_specifier name: (_) @name body: (_)) @definition.class
(struct_specifier name: (_) @name body: (_)) @definition.struct
(union_specifier name: (_) @name body: (_)) @definition.union
(enum_specifier name: (_) @name body: (_)) @definition.enum

(_ name: (_) (base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @base))
