"""The routes that an interaction's token opens: its callback and its webhook."""

from . import bodies, payloads
from .bodies import Body
from .bot_routes import require_editable
from .errors import ApiError, Json, require
from .interactions import Answer, Interaction, Interactions, Kind
from .model import COMPONENTS_V2, EPHEMERAL, LOADING, Message
from .request import Request, Route
from .world import World

_UPDATES = {Answer.UPDATE, Answer.DEFERRED_UPDATE}
_REPLIES = {Answer.MESSAGE, Answer.THINKING}
_ALLOWED = {
    Kind.COMMAND: {*_REPLIES, Answer.MODAL},
    Kind.COMPONENT: {*_REPLIES, *_UPDATES, Answer.MODAL},
    Kind.AUTOCOMPLETE: {Answer.CHOICES},
    Kind.MODAL_SUBMIT: {*_REPLIES, *_UPDATES},
}


class TokenRoutes:
    def __init__(self, world: World, interactions: Interactions) -> None:
        self._world = world
        self._interactions = interactions

    def routes(self) -> list[Route]:
        message = "/webhooks/{application}/{token}/messages/{message}"
        return [
            Route("POST", "/interactions/{interaction}/{token}/callback", self._callback),
            Route("PATCH", message, self._edit),
            Route("POST", "/webhooks/{application}/{token}", self._follow_up),
            Route("DELETE", message, self._delete),
            Route("GET", message, self._get),
        ]

    def _callback(self, request: Request) -> Json | None:
        interaction = self._interactions.by_token.get(request.ids["token"])
        if not interaction or interaction.missed:
            raise ApiError(10062)
        if interaction.answer:
            raise ApiError(40060)
        given = request.body.json
        fits = given["type"] in _ALLOWED[interaction.kind]
        has_target = interaction.source or given["type"] not in _UPDATES
        require(fits and has_target, "type", "This interaction cannot be answered that way.")
        answer = Answer(given["type"])
        try:
            self._apply(interaction, answer, Body(given.get("data") or {}, request.body.uploads))
        except ApiError as error:
            if "errors" in error.body:
                error.body["errors"] = {"data": error.body["errors"]}
            raise
        interaction.settle(answer)
        wanted = request.query.get("with_response") in ("1", "true")
        return _callback_response(interaction) if wanted else None

    def _apply(self, interaction: Interaction, answer: Answer, body: Body) -> None:
        match answer:
            case Answer.MESSAGE:
                interaction.original = self._create(interaction, body)
            case Answer.THINKING:
                only_ephemeral = not body.json.get("flags", 0) & ~EPHEMERAL
                require(only_ephemeral, "flags", "A defer takes no flag but EPHEMERAL.")
                interaction.original = self._create(interaction, body, loading=True)
            case Answer.DEFERRED_UPDATE:
                # Whatever flags came with it, "the original" is now the message clicked.
                interaction.original = interaction.source
            case Answer.UPDATE:
                interaction.original = self._rewrite(_existing(interaction.source), body)
            case Answer.CHOICES:
                bodies.check_choices(body.json["choices"])
                interaction.choices = body.json["choices"]
            case Answer.MODAL:
                bodies.check_modal(body.json, self._world.emojis)
                interaction.modal = body.json

    def _follow_up(self, request: Request) -> Json:
        interaction = self._answered(request)
        original = interaction.original
        if original and original.loading and not original.deleted:
            is_v2 = request.body.json.get("flags", 0) & COMPONENTS_V2
            require(not is_v2, "flags", "For Components V2, edit the original response.")
            # It takes the place of "thinking…", and that message's visibility with it.
            return payloads.message(self._rewrite(original, request.body))
        return payloads.message(self._create(interaction, request.body))

    def _get(self, request: Request) -> Json:
        return payloads.message(self._own_message(request))

    def _edit(self, request: Request) -> Json:
        return payloads.message(self._rewrite(self._own_message(request), request.body))

    def _delete(self, request: Request) -> None:
        self._world.delete_message(self._own_message(request))

    def _create(self, interaction: Interaction, body: Body, *, loading: bool = False) -> Message:
        private = body.json.get("flags", 0) & EPHEMERAL
        if interaction.channel.deleted:
            raise ApiError(10003)
        if interaction.channel.locked and not private:
            raise ApiError(160005)
        message = Message(
            interaction.channel,
            self._world.bot,
            only_for=interaction.user if private else None,
            flags=LOADING if loading else 0,
            interaction={
                "id": str(interaction.id),
                "type": interaction.kind,
                "user": payloads.user(interaction.user),
            },
        )
        self._world.create_message(message, None if loading else body)
        interaction.messages.append(message)
        return message

    def _rewrite(self, message: Message, body: Body) -> Message:
        if not message.only_for:
            require_editable(message.channel)
        return self._world.edit_message(message, body)

    def _answered(self, request: Request) -> Interaction:
        interaction = self._interactions.by_token.get(request.ids["token"])
        if not interaction or not interaction.answer:
            raise ApiError(10015)
        if not self._interactions.is_live(interaction):
            raise ApiError(50027)
        return interaction

    def _own_message(self, request: Request) -> Message:
        """A token reaches its original and its follow-ups, and nothing else."""
        interaction, wanted = self._answered(request), request.ids["message"]
        if wanted == "@original":
            return _existing(interaction.original)
        own = [interaction.original, *interaction.messages]
        return _existing(next((each for each in own if each and str(each.id) == wanted), None))


def _existing(message: Message | None) -> Message:
    if not message or message.deleted:
        raise ApiError(10008)
    return message


def _callback_response(interaction: Interaction) -> Json:
    summary: Json = {"id": str(interaction.id), "type": interaction.kind}
    resource: Json = {"type": interaction.answer}
    if message := interaction.original:
        summary["response_message_id"] = str(message.id)
        summary["response_message_loading"] = message.loading
        summary["response_message_ephemeral"] = bool(message.only_for)
        if interaction.answer in (Answer.MESSAGE, Answer.UPDATE):
            resource["message"] = payloads.message(message)
    return {"interaction": summary, "resource": resource}
