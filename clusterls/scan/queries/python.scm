(class_definition name: (identifier) @name) @definition.class
(function_definition name: (identifier) @name) @scope

(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript)] @base))

[(comment) (string)] @text
