package ptahydb.workbench.rules;

import static ptahydb.wire.ValueInput.Representation.OPERATION;
import static ptahydb.workbench.rules.Syntax.LINE;
import static ptahydb.workbench.rules.Syntax.SHORT_LINE;

import ptahydb.wire.NativeOperation;
import ptahydb.wire.RenderRefusal;

/** Render. */
final class RenderRules {
  private RenderRules() {}

  static void request(Target target, Field request) {
    target.needsOffer("render.text-units", request.specified("form"), "form");
    request.all(LINE, "capabilities.key").names("changes.id", LINE);
    for (Field change : request.each("changes")) {
      if (change.has("common_object")) {
        target.needs("schema.common-objects", change.present("object"), "common_object");
        CommonObjectRules.change(target, change.at("common_object"));
        continue;
      }
      // The other operations belong to hosts that plan tables themselves.
      change.only("for a provider that plans its own tables", "id", "object", "native");
      Field operation = change.present("native").at("native").specified("role");
      ValueRules.normalized(target, operation.at("value"), OPERATION).keeps(change, "id");
      change.at("object").echoes(operation.at("value.value.owner"));
      if (operation.at("role").holds(NativeOperation.Role.STATEMENT)) {
        operation.absent("on a statement", "parent");
      } else {
        Identities.reference(target, operation.at("parent")).at("kind").is("table");
      }
    }
  }

  static void reply(Target target, Field reply) {
    Field request = target.message();
    boolean textOnly = request.has("form");
    if (reply.has("refusal")) {
      Field refusal = reply.only("beside a refusal", "refusal").at("refusal");
      refusal.must(textOnly, "must not be set outside the form TEXT").all(SHORT_LINE, "message");
      refusal.at("reason").is(RenderRefusal.Reason.NO_TEXT_FORM);
      refusal.at("change_id").among(request.texts("changes.id"), "a change of the request");
      return;
    }
    reply
        .present("complete")
        .at("units")
        .answers(request.each("changes.id"), (unit, id) -> unit.at("change_id").echoes(id));
    ExecutionRules.units(target, reply);
    if (textOnly) {
      reply.absent("in the form TEXT", "units.native");
    }
    target.needs("render.omissions", reply, "omissions");
    for (Field omission : Field.distinct(reply.each("omissions"), Field::value).values()) {
      omission
          .all(Syntax.TOKEN, "reason")
          .all(SHORT_LINE, "kind", "name")
          .optional(SHORT_LINE, "property", "detail", "remedy");
    }
  }
}
