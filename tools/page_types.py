"""Print TypeScript declarations of all that the page and the server say to each other.

They are made from the server's own Structs, so `.ci/page` fails when the two drift apart.
"""

import json
from typing import get_origin, get_type_hints

from msgspec import inspect

from noripan.present.scenes import Scene
from noripan.web.api.routes import GUEST_CALLS, HOST_CALLS
from noripan.web.live import messages

_PLAIN = {
    inspect.AnyType: "any",
    inspect.BoolType: "boolean",
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}


Shape = inspect.StructType | inspect.TypedDictType


class Declarations:
    def __init__(self) -> None:
        self.by_name: dict[str, str] = {}
        self._classes: dict[str, type] = {}

    def of(self, annotation: object) -> str:
        return self._written(inspect.type_info(annotation))

    def _written(self, info: inspect.Type) -> str:
        match info:
            case inspect.Metadata():
                return self._written(info.type)
            case inspect.StructType() | inspect.TypedDictType():
                return self._named(info)
            case inspect.RawType():
                return self.of(messages.TableView)  # the one thing that is encoded beforehand
            case inspect.UnionType():
                return " | ".join(map(self._written, info.types))
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, info.values))
            case inspect.EnumType():
                return " | ".join(json.dumps(each.value) for each in info.cls)
            case inspect.CollectionType():
                return f"({self._written(info.item_type)})[]"
            case inspect.TupleType():
                return f"[{', '.join(map(self._written, info.item_types))}]"
            case inspect.DictType():
                return f"Record<string, {self._written(info.value_type)}>"
        return _PLAIN[type(info)]

    def _named(self, info: Shape) -> str:
        cls = get_origin(info.cls) or info.cls
        name = cls.__name__
        if name not in self._classes:
            self._classes[name] = cls
            self.by_name[name] = self._fields(info)
        elif self._classes[name] is not cls:
            raise TypeError(f"{cls} and {self._classes[name]} need different names")
        return name

    def _fields(self, info: Shape) -> str:
        if info.cls is Scene:
            return " | ".join(map(self.of, Scene.__subclasses__()))
        fields, may_omit = [], False
        if isinstance(info, inspect.StructType):
            cls = get_origin(info.cls) or info.cls
            may_omit = issubclass(cls, messages.Incoming) or cls.__struct_config__.omit_defaults
            fields += [f"{info.tag_field}: {json.dumps(info.tag)}"] if info.tag else []
        for field in info.fields:
            mark = "?" if may_omit and not field.required else ""
            fields.append(f"{field.encode_name}{mark}: {self._written(field.type)}")
        return f"{{ {'; '.join(fields)} }}"


def main() -> None:
    types = Declarations()
    calls = []
    for call in HOST_CALLS + GUEST_CALLS:
        hints = get_type_hints(call)
        asked, answer = types.of(hints["asked"]), types.of(hints["return"])
        calls.append(f"{call.__name__}: {{ asked: {asked}; answer: {answer} }}")
    unions = {
        "Calls": f"{{ {'; '.join(calls)} }}",
        "Command": types.of(messages.Command),
        "Outgoing": types.of(messages.Outgoing),
    }
    print("declare namespace Server {")
    for name, declaration in (types.by_name | unions).items():
        print(f"  type {name} = {declaration};")
    print("}")


if __name__ == "__main__":
    main()
