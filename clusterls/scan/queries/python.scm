(class_definition name: (identifier) @name) @definition.class
(function_definition name: (identifier) @name) @function

(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript)] @base))
