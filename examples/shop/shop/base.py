class Serializer:
    fields: tuple[str, ...] = ()


class Repository:
    table = ""


class View:
    serializer: type[Serializer] = Serializer
