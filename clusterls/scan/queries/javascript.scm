(class_declaration name: (_) @name) @definition.class
(class name: (_) @name) @definition.class

(_ name: (_) (class_heritage [(identifier) (member_expression)] @base))
