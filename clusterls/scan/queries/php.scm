(namespace_definition name: (_) @name !body) @package
(namespace_definition name: (_) @name body: (_)) @namespace

(class_declaration name: (name) @name) @definition.class
(interface_declaration name: (name) @name) @definition.interface
(trait_declaration name: (name) @name) @definition.trait
(enum_declaration name: (name) @name) @definition.enum

(_ name: (name) [(base_clause (_) @base) (class_interface_clause (_) @base)])
(_ name: (name) body: (_ (use_declaration [(name) (qualified_name)] @base)))

[(comment) (string) (encapsed_string) (heredoc) (nowdoc) (shell_command_expression)] @text
