"""Keeps every name of an earlier release working. Nothing else here uses, or knows of, them.

`RELEASED` has four kinds of row:

    "old.module": "new.module"          a module that has moved
    "module:name": "new.module:name"    a name that was renamed, or has left its module
    "module:Class.name": "path.to.it"   a member, as it is now reached from the instance
    "package(argument)": "name"         an argument, in every function and method of a package

In place of a name's new home, a row can have a function that makes it, given the module or class.
"""

import sys
from collections.abc import Callable, Iterable
from functools import partial, reduce, wraps
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from inspect import Parameter, Signature, iscoroutinefunction, isfunction, signature
from types import ModuleType
from typing import Any


def _now(place: str) -> Any:
    module, _, name = place.partition(":")
    return getattr(import_module(module), name)


def _filtered(table: Any) -> Any:
    is_whole = isinstance(table, _now("bot.tables.table:Table"))
    return _now("bot.tables.views:public")(table) if is_whole else table


def _given_a_table(draw: Callable[..., Any]) -> Callable[..., Any]:
    """Drawing used to be handed the whole table."""

    @wraps(draw)
    def call(table: Any, *args: Any, **kwargs: Any) -> Any:
        return draw(_filtered(table), *args, **kwargs)

    return call


def _drawing(place: str) -> Callable[[Any], Any]:
    return lambda _: _given_a_table(_now(place))


def _stage_of(stage: Any) -> Any:
    of = stage.of.__func__
    return classmethod(wraps(of)(lambda cls, table, *a, **k: of(cls, _filtered(table), *a, **k)))


def _draw_panel(table: Any, presenter: Any, user: int, picks: Any = None, board: Any = None) -> Any:
    screens = _now("bot.delivery.screens:TableScreens")(table, presenter)
    screens.pick(user, picks)
    return screens.panel(user, board, following=False)


def _count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def _seats_line(display: Any, stage: Any) -> str:
    figures = display.scores or display.sizes
    seats = (f"{stage.name(seat)} **{figure}**" for seat, figure in enumerate(figures))
    return "" if display.strips else "Cards: " * (not display.scores) + " · ".join(seats)


def _quoted(presenter: Any, stage: Any, most: int, told: int = 0) -> str:
    lines = _now("bot.ui.news:latest")(presenter, stage, most)
    return "\n".join(f"> -# {line}" for line in lines[: len(lines) - told])


def _rule_words(presenter: Any) -> dict[str, Any]:
    """For a presenter whose rules model still has the titles."""
    words, choices = _now("bot.ui.presenter:RuleWords"), presenter.choices
    fields = presenter.game.rules_type.model_fields.items()
    return {name: words(one.title or name, "", choices.get(name, {})) for name, one in fields}


class _Choices:
    def __get__(self, presenter: Any, kind: Any) -> dict[str, dict[Any, str]]:
        rules = kind.rule_words.items() if isinstance(kind.rule_words, dict) else ()
        return {
            name: {value: label.format(value=value) for value, label in words.choices.items()}
            for name, words in rules
            if words.choices
        }


def _with_notice(self: Any, screen: Any) -> Any:
    if not self.notice or self.notice[0] != screen.essence:
        return screen
    aside = _now("bot.ui.screen:Aside")(self.notice[1])
    return type(screen)((aside, *screen.blocks), screen.accent)


def _plainer_board(name: str) -> Callable[[Any], property]:
    """Two switches that a table's messages had, before there was a ladder for them all."""

    def switch(messages: Any, on: bool) -> None:
        vars(messages)[name], screens = on, messages.screens

        def board(nameless: bool = False) -> Any:
            drawn = type(screens).board(screens, nameless or messages.anonymous)
            text_only = _now("bot.delivery.ladder:TEXT_ONLY")
            return drawn.suiting(text_only) if messages.no_pictures else drawn

        screens.board = board

    return lambda _: property(lambda messages: vars(messages).get(name, False), switch)


def _fields(kept: int, names: str) -> Callable[[Any], Any]:
    """A constructor with these arguments. The first `kept` of them it still takes by itself."""

    def make(kind: Any) -> Any:
        build, old = kind.__init__, names.split()

        def init(self: Any, *args: Any, **kwargs: Any) -> None:
            given = dict(zip(old, args, strict=False)) | kwargs
            later = {name: given.pop(name) for name in old[kept:] if name in given}
            build(self, **given)
            for name, value in later.items():
                object.__setattr__(self, name, value)

        either = Parameter.POSITIONAL_OR_KEYWORD
        taken = list(signature(build).parameters.values())[: kept + 1]
        added = [Parameter(name, either, default=None) for name in old[kept:]]
        vars(init)["__signature__"] = Signature([*taken, *added])
        return init

    return make


_SHOW, _SURFACE = "bot.delivery.table_messages:TableMessages", "bot.delivery.message:TrackedMessage"

RELEASED: dict[str, str | Callable[[Any], Any]] = {
    # d018d90: modules
    "bot.chores": "bot.hosting.chores",
    "bot.doctor": "bot.hosting.doctor",
    "bot.envfile": "bot.hosting.envfile",
    "bot.errors": "bot.hosting.errors",
    "bot.health": "bot.hosting.health",
    "bot.login": "bot.hosting.login",
    "bot.logs": "bot.hosting.logs",
    "bot.serve": "bot.cli.serve",
    "bot.settings": "bot.hosting.settings",
    "bot.tables.hall": "bot.tables.registry",
    "bot.ui.access": "bot.interactions.permissions",
    "bot.ui.alarms": "bot.alarms",
    "bot.ui.board": "bot.ui.screens.board",
    "bot.ui.cog": "bot.interactions.cog",
    "bot.ui.courier": "bot.delivery.sync",
    "bot.ui.door": "bot.interactions.throttle",
    "bot.ui.house": "bot.interactions.services",
    "bot.ui.layout": "bot.delivery.payloads",
    "bot.ui.lessons": "bot.ui.screens.rules",
    "bot.ui.lobby": "bot.ui.screens.lobby",
    "bot.ui.opening": "bot.interactions.opening",
    "bot.ui.pacer": "bot.delivery.rate_limit",
    "bot.ui.panel": "bot.ui.screens.panel",
    "bot.ui.publisher": "bot.delivery.publisher",
    "bot.ui.reply": "bot.interactions.reply",
    "bot.ui.router": "bot.interactions.router",
    "bot.ui.show": "bot.delivery.table_messages",
    "bot.ui.turnstile": "bot.delivery.answers_first",
    "bot.ui.typed": "bot.interactions.typed",
    "bot.ui.visit": "bot.interactions.request",
    "bot.ui.wire": "bot.delivery.api",
    # d018d90: names
    "bot.tables.hall:Hall": "bot.tables.registry:TableRegistry",
    "bot.tables.table:Presence": "bot.tables.public:Presence",
    "bot.ui.board:EVENTS_SHOWN": lambda _: 4,
    "bot.ui.board:draw_board": _drawing("bot.ui.screens.board:draw_board"),
    "bot.ui.board:draw_closed": _drawing("bot.ui.screens.board:draw_closed"),
    "bot.ui.board:places_lines": _drawing("bot.ui.screens.result:places_lines"),
    "bot.ui.board:seats_line": lambda _: _seats_line,
    "bot.ui.cog:HouseCog": "bot.interactions.cog:BaseCog",
    "bot.ui.courier:Courier": "bot.delivery.sync:MessageSync",
    "bot.ui.courier:Errand": "bot.delivery.sync:Call",
    "bot.ui.door:Door": "bot.interactions.throttle:Throttle",
    "bot.ui.house:House": "bot.interactions.services:Services",
    "bot.ui.lobby:draw_lobby": _drawing("bot.ui.screens.lobby:draw_lobby"),
    "bot.ui.news:quoted": lambda _: _quoted,
    "bot.ui.pacer:Pacer": "bot.delivery.rate_limit:RateLimit",
    "bot.ui.panel:draw_asleep": _drawing("bot.ui.screens.panel:draw_asleep"),
    "bot.ui.panel:draw_panel": lambda _: _draw_panel,
    "bot.ui.publisher:IDLE_BEFORE_PING": "bot.delivery.pings:IDLE_BEFORE_PING",
    "bot.ui.publisher:LONGEST_RETRY": "bot.delivery.redraw_queue:LONGEST_RETRY",
    "bot.ui.publisher:TRIES_ONCE_ENDED": "bot.delivery.redraw:TRIES_ONCE_ENDED",
    "bot.ui.publisher:log": "bot.delivery.redraw:log",
    "bot.ui.show:Show": _SHOW,
    "bot.ui.show:Surface": _SURFACE,
    "bot.ui.text:count": lambda _: _count,
    "bot.ui.turnstile:Turnstile": "bot.delivery.answers_first:AnswersFirst",
    "bot.ui.visit:Visit": "bot.interactions.request:Request",
    "bot.ui.wire:Trouble": "bot.delivery.failures:Trouble",
    "bot.ui.wire:Undelivered": "bot.delivery.failures:Undelivered",
    "bot.ui.wire:Wire": "bot.delivery.api:DiscordApi",
    "cogs.admin:PAGE": "bot.ui.screens.admin:PAGE",
    "cogs.games:GAME_CHOICES": lambda games: games.game_choices(),
    "cogs.games:GAME_COGS": lambda games: tuple(games.game_cogs()),
    "cogs.upkeep:BURIED_AFTER": "bot.delivery.burial:BURIED_AFTER",
    "cogs.upkeep:REPLACE_EVERY": "bot.delivery.burial:REPLACE_EVERY",
    "cogs.upkeep:UNBURY_EVERY": "bot.delivery.burial:UNBURY_EVERY",
    "cogs.valepaska.words:badge": "cogs.valepaska.claims:badge",
    "cogs.valepaska.words:in_short": "cogs.valepaska.claims:in_short",
    # d018d90: members
    "bot.app:CardNight.house": "services",
    "bot.delivery.publisher:Publisher.show_of": "messages_of",
    "bot.demo.room:Room.house": "services",
    "bot.games.valepaska.state:Tally.__init__": _fields(3, "lies caught right_doubts wrong_doubts"),
    "bot.games.valepaska.state:Tally.wrong_doubts": lambda _: 0,
    "bot.interactions.cog:BaseCog.house": "services",
    "bot.interactions.request:Request.house": "services",
    "bot.interactions.services:Services.door": "throttle",
    "bot.interactions.services:Services.hall": "registry",
    "bot.interactions.services:Services.pacer": "rate_limit",
    "bot.ui.presenter:Presenter.choices": lambda _: _Choices(),
    "bot.ui.presenter:Presenter.rule_words": lambda _: property(_rule_words),
    "bot.ui.stage:Stage.of": _stage_of,
    f"{_SHOW}.__init__": _fields(
        2,
        "table presenter surfaces preferences picks seen pinged chatter reposted_at anonymous "
        "no_pictures",
    ),
    f"{_SHOW}.adopt": lambda _: lambda self, surface, handle: surface.adopt(handle),
    f"{_SHOW}.anonymous": _plainer_board("anonymous"),
    f"{_SHOW}.chatter": "burial.chatter",
    f"{_SHOW}.no_pictures": _plainer_board("no_pictures"),
    f"{_SHOW}.picks": "screens.picks",
    f"{_SHOW}.pinged": "pings.pinged",
    f"{_SHOW}.presenter": "screens.presenter",
    f"{_SHOW}.reposted_at": "burial.reposted_at",
    f"{_SHOW}.seen": "pings.seen",
    f"{_SHOW}.surface": "message",
    f"{_SHOW}.surfaces": "tracked",
    f"{_SHOW}.table": lambda messages: messages.table.setter(messages.update),
    f"{_SURFACE}.__init__": _fields(
        4,
        "kind user channel handle drawn latest notice previous litter cleared unsure resending "
        "spent_nonces repost dirty busy writers crossed failures dead recorded",
    ),
    f"{_SURFACE}.busy": "job.busy",
    f"{_SURFACE}.crossed": "contents.crossed",
    f"{_SURFACE}.dead": "job.dead",
    f"{_SURFACE}.dirty": "job.dirty",
    f"{_SURFACE}.drawn": "contents.essence",
    f"{_SURFACE}.failures": "job.failures",
    f"{_SURFACE}.latest": lambda _: None,
    f"{_SURFACE}.notice": lambda _: None,
    f"{_SURFACE}.settled": "job.settled",
    f"{_SURFACE}.with_notice": lambda _: _with_notice,
    f"{_SURFACE}.writers": "contents.writers",
    f"{_SURFACE}.writing": lambda _: lambda self: self.contents.writing(),
    # d018d90: arguments
    "bot.delivery.publisher(courier)": "sync",
    "bot.delivery.publisher(hall)": "reports",
    "bot.delivery.sync(pacer)": "rate_limit",
    "bot.delivery.sync(wire)": "api",
    **{
        f"bot.delivery.{module}({old})": new
        for module in ("keeper", "messages", "publisher", "sync", "table_messages")
        for old, new in (
            ("show", "messages"),
            ("surface", "message"),
            ("turnstile", "answers_first"),
        )
    },
    "bot.hosting.chores(house)": "services",
    "bot.interactions(house)": "services",
    "bot.interactions(visit)": "request",
    "bot.tables.timekeeper(hall)": "registry",
    "cogs(house)": "services",
    "cogs(visit)": "request",
}


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder:
    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name.partition(".")[0] not in ("bot", "cogs"):
            return None
        if name in RELEASED:
            return ModuleSpec(name, _MovedLoader(name, __file__))
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin and (_rows(f"{name}:") or _renamed_arguments(name)):
            spec.loader = _CompletingLoader(name, spec.origin)
            return spec
        return None


class _Moved(ModuleType):
    """Reads and sets each name where it now is."""

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return [one for one in dir(self) if not one.startswith("_")]
        if name.startswith("__"):
            raise AttributeError(name)
        row = RELEASED.get(f"{self.__name__}:{name}")
        return row(self) if callable(row) else getattr(*_home(self, name))

    def __setattr__(self, name: str, value: Any) -> None:
        # What a row makes has no home but this: today's namesake takes other arguments.
        if name.startswith("__") or callable(RELEASED.get(f"{self.__name__}:{name}")):
            super().__setattr__(name, value)
        else:
            home = _home(self, name)
            vars(self).setdefault("__before__", {}).setdefault(name, getattr(*home, None))
            setattr(*home, value)

    def __delattr__(self, name: str) -> None:
        """How a patch is taken off, by those that did not find the name in `vars`."""
        if name in vars(self):
            super().__delattr__(name)
        else:
            setattr(*_home(self, name), vars(self)["__before__"].pop(name))

    def __dir__(self) -> Iterable[str]:
        return {*dir(_home(self, "")[0]), *_rows(f"{self.__name__}:")}


class _MovedLoader(SourceFileLoader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Moved(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        _home(module, "")


class _CompletingLoader(SourceFileLoader):
    """Gives a module of today, once it has run, what it had in a release."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        if renamed := _renamed_arguments(module.__name__):
            _accept_old_arguments(module, renamed, module.__name__)
        for name, row in _rows(f"{module.__name__}:").items():
            if "." in name:
                kind, member = getattr(module, name.partition(".")[0]), name.partition(".")[2]
                setattr(kind, member, row(kind) if callable(row) else _forwarded(kind, row))
            else:
                vars(module)["__getattr__"] = partial(_name_that_left, module)


def _rows(start: str) -> dict[str, str | Callable[[Any], Any]]:
    return {key.removeprefix(start): row for key, row in RELEASED.items() if key.startswith(start)}


def _home(module: ModuleType, name: str) -> tuple[ModuleType, str]:
    row = RELEASED.get(f"{module.__name__}:{name}")
    place = row if isinstance(row, str) else f"{RELEASED[module.__name__]}:{name}"
    home, _, name = place.partition(":")
    return import_module(home), name


def _name_that_left(module: ModuleType, name: str) -> Any:
    if name == "__all__":
        names = (*vars(module), *_rows(f"{module.__name__}:"))
        return [one for one in names if not one.startswith("_") and "." not in one]
    if (row := RELEASED.get(f"{module.__name__}:{name}")) is None:
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
    return row(module) if callable(row) else _now(row)


def _forwarded(kind: type, path: str) -> Any:
    if isfunction(method := getattr(kind, path, None)):
        return method
    *steps, last = path.split(".")
    return property(
        lambda self: getattr(reduce(getattr, steps, self), last),
        lambda self, value: setattr(reduce(getattr, steps, self), last, value),
    )


def _renamed_arguments(module: str) -> dict[str, str]:
    """Each old name, by the new."""
    rows = ((*key.removesuffix(")").split("("), new) for key, new in _ARGUMENT_ROWS)
    return {
        str(new): str(old) for package, old, new in rows if f"{module}.".startswith(f"{package}.")
    }


def _accept_old_arguments(owner: Any, renamed: dict[str, str], module: str) -> None:
    for name, value in list(vars(owner).items()):
        if getattr(value, "__module__", None) != module or (name[0] == "_" and name != "__init__"):
            continue
        if isinstance(value, type):
            _accept_old_arguments(value, renamed, module)
        elif isfunction(value) and renamed.keys() & signature(value).parameters:
            setattr(owner, name, _with_old_arguments(value, renamed))


def _with_old_arguments(function: Callable[..., Any], renamed: dict[str, str]) -> Any:
    new = {old: name for name, old in renamed.items()}

    def call(*args: Any, **kwargs: Any) -> Any:
        if kwargs:
            kwargs = {new.get(name, name): value for name, value in kwargs.items()}
        return function(*args, **kwargs)

    async def awaited(*args: Any, **kwargs: Any) -> Any:
        return await call(*args, **kwargs)

    wrapper, today = (
        wraps(function)(awaited if iscoroutinefunction(function) else call),
        signature(function),
    )
    parameters = [
        one.replace(name=renamed.get(one.name, one.name)) for one in today.parameters.values()
    ]
    vars(wrapper)["__signature__"] = today.replace(parameters=parameters)
    return wrapper


_ARGUMENT_ROWS = [(key, row) for key, row in RELEASED.items() if key.endswith(")")]
