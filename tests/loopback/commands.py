"""The bot's registered commands, and what a client sends when one is typed."""

import re

from .bodies import check_choices
from .errors import Json, require, require_length
from .model import Channel, User, snowflake

_SUBCOMMANDS = (1, 2)
_CONTEXTS = ("guild", "bot_dm", "private_channel")
_NAME = re.compile(r"[-_\w]{1,32}")
_OMITTED_WHEN_EMPTY = {"options", "choices", "required", "autocomplete", "channel_types"}


class Commands:
    def __init__(self, application_id: int) -> None:
        self.by_name: dict[str, Json] = {}
        self.syncs = 0
        self._application_id = application_id

    def overwrite(self, commands: list[Json]) -> None:
        require_length(commands, "commands", 0, 100)
        self.by_name = {command["name"]: self._register(command) for command in commands}
        self.syncs += 1

    def contexts(self, name: str) -> set[str]:
        """Where a command is offered. What its subcommands declare counts for nothing."""
        command = self.by_name[name]
        if numbers := command.get("contexts"):
            return {_CONTEXTS[number] for number in numbers}
        return set(_CONTEXTS) if command.get("dm_permission") is not False else {"guild"}

    def invocation(self, path: str, values: Json, channel: Channel, focused: str = "") -> Json:
        """The `data` of an interaction. What no client would let one send raises LookupError."""
        name, *subcommands = path.split()
        node = command = _find(list(self.by_name.values()), name, "command")
        if ("guild" if channel.guild else "bot_dm") not in self.contexts(name):
            raise LookupError(f"/{name} is not offered in {channel.name}.")
        data = inner = {"id": command["id"], "name": name, "type": command["type"]}
        for subcommand in subcommands:
            node = _find(node.get("options", []), subcommand, "subcommand")
            inner["options"] = [{"name": subcommand, "type": node["type"]}]
            inner = inner["options"][0]
        declared = node.get("options", [])
        for option in declared:
            needed = option.get("required") and option["name"] not in values and not focused
            if needed or option["type"] in _SUBCOMMANDS:
                raise LookupError(f"/{path} needs more, such as {option['name']!r}.")
        inner["options"] = [
            _filled(_find(declared, key, "option"), value, focused=key == focused)
            for key, value in values.items()
        ]
        return data

    def _register(self, command: Json) -> Json:
        permissions = command.get("default_member_permissions")
        known = self.by_name.get(command["name"])
        return _normalised(command) | {
            "id": known["id"] if known else str(snowflake()),
            "application_id": str(self._application_id),
            "version": str(snowflake()),
            "type": command.get("type", 1),
            "default_member_permissions": None if permissions is None else str(permissions),
            "integration_types": command.get("integration_types") or [0],
        }


def _normalised(node: Json) -> Json:
    """Check a command or option, and drop the defaults that Discord does not echo."""
    name, options = node["name"], node.get("options", [])
    require(_NAME.fullmatch(name) and name == name.lower(), "name", f"{name!r} is invalid.")
    require_length(node.get("description"), f"{name}.description", 1, 100)
    require_length(options, f"{name}.options", 0, 25)
    check_choices(node.get("choices", []))
    required = [bool(option.get("required")) for option in options]
    require(required == sorted(required, reverse=True), name, "Required options must come first.")
    node = node | {"options": [_normalised(option) for option in options]}
    return {key: value for key, value in node.items() if value or key not in _OMITTED_WHEN_EMPTY}


def _find(nodes: list[Json], name: str, kind: str) -> Json:
    for node in nodes:
        if node["name"] == name:
            return node
    raise LookupError(f"No {kind} {name!r} among {[node['name'] for node in nodes]}.")


def _filled(option: Json, value: object, *, focused: bool) -> Json:
    if isinstance(value, User | Channel):
        value = str(value.id)
    choices = option.get("choices", [])
    if choices and value not in [choice["value"] for choice in choices]:
        value = _find(choices, str(value), "choice")["value"]
    filled = {"name": option["name"], "type": option["type"], "value": value}
    if focused and not option.get("autocomplete"):
        raise LookupError(f"The option {option['name']!r} has no autocomplete.")
    return filled | {"focused": True} if focused else filled
