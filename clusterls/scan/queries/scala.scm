(package_clause name: (_) @name !body) @subpackage
(package_clause name: (_) @name body: (_)) @namespace
(package_object name: (identifier) @name) @namespace

(class_definition name: (identifier) @name) @definition.class
(trait_definition name: (identifier) @name) @definition.trait
(enum_definition name: (identifier) @name) @definition.enum
(object_definition name: (identifier) @name) @definition.object

(extends_clause [(type_identifier) (stable_type_identifier) (generic_type)] @base)

[(comment) (block_comment) (string) (character_literal)] @text
