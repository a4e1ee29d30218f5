package ptahydb.workbench.rules;

import static ptahydb.wire.EncodedFragment.Placement.GO_AFTER_PRIVILEGES;
import static ptahydb.wire.EncodedFragment.Placement.GO_AFTER_SCHEMAS;
import static ptahydb.wire.EncodedFragment.Placement.GO_AFTER_VIEWS;
import static ptahydb.wire.ModelKnowledge.State.UNINSPECTED;
import static ptahydb.wire.ModelKnowledge.State.UNREPRESENTABLE;
import static ptahydb.wire.SourceDocument.Format.GO_ANNOTATIONS;
import static ptahydb.wire.SourceDocument.Format.HCL;
import static ptahydb.wire.SourceDocument.Format.YAML;
import static ptahydb.wire.SourceModelValue.Placement.NATIVE_OBJECT;
import static ptahydb.wire.ValueInput.Representation.DESIRED;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.wire.EncodeSourceRequest;
import ptahydb.wire.GoSourceDirective;
import ptahydb.wire.HCLSourceBlock;
import ptahydb.wire.SourceDocument;
import ptahydb.wire.SourceFragment;
import ptahydb.wire.ValueModel;

/** EncodeSource: every value is written once, by parts that a source could hold, or lost once. */
final class EncodeRules {
  private final Target target;
  private final Field request;
  private final Map<String, Field> values;
  private final Set<String> written = new HashSet<>();

  /** Values of a platform group or of an index, which may be written in part. */
  private final Set<String> partial = new HashSet<>();

  private EncodeRules(Target target) {
    this.target = target;
    this.request = target.message();
    this.values = Field.distinct(request.each("values"), value -> value.text("value.id"));
  }

  static void request(Target target, Field request) {
    Field format = request.at("format").is(YAML, HCL, GO_ANNOTATIONS);
    Map<String, Field> bindings = SourceRequestRules.bindings(request);
    request.each("bindings.object").forEach(object -> Identities.reference(target, object));
    ValueRules.batch(target, request.each("values.value"), DESIRED);
    for (Field value : request.specified("values.placement").each("values")) {
      Field owner = value.at("value.value.owner");
      if (value.at("placement").holds(NATIVE_OBJECT)) {
        ValueRules.standalone(value.absent("for an object", "binding_id").at("value.value"));
      } else if (owner.at("kind").is("table", "column", "index").holds("table")) {
        owner.echoes(SourceRequestRules.boundTable(value, bindings).at("object"));
      } else {
        Field table = SourceRequestRules.boundTable(value, bindings).at("object");
        owner.keeps(table, "schema").at("path").answers(table.each("name"), Field::echoes);
      }
    }
    request.ifGiven("coverage", coverage -> CoverageRules.ofModels(target, coverage, DESIRED));
    if (!format.holds(GO_ANNOTATIONS)) {
      request.absent("outside a Go export", "columns");
    }
    for (Field column : request.uniqueBy("columns", "binding_id", "name")) {
      SourceRequestRules.boundTable(column.all(Syntax.NOT_BLANK, "name", "type"), bindings);
    }
  }

  static void reply(Target target, Field reply) {
    new EncodeRules(target).check(reply.present("complete"));
  }

  private void check(Field reply) {
    boolean grouped = target.offers("source.encode-groups");
    reply.absent("in this shape of reply", grouped ? "fragments" : "groups");
    List<Field> parts = grouped ? reply.each("groups.parts") : reply.each("fragments");
    parts.forEach(this::placement);
    syntax(parts);
    for (Field group : reply.each(grouped ? "groups" : "fragments")) {
      account(
          group.present("value_ids"),
          grouped ? group.present("parts").each("parts") : List.of(group));
    }
    for (Field loss : reply.uniqueBy("losses", "value_id")) {
      Field id = loss.all(Syntax.SHORT_LINE, "message").at("value_id");
      id.among(values.keySet(), "a value of the request");
      id.must(written.add(id.text()) || partial.contains(id.text()), "must not be written as well");
    }
    values.forEach((id, value) -> value.must(written.contains(id), "must be written or lost"));
    limits(reply);
    Set<List<String>> columns =
        Field.distinct(request.each("columns"), c -> List.of(c.text("binding_id"), c.text("name")))
            .keySet();
    for (Field type : reply.uniqueBy("field_types", "binding_id", "column")) {
      type.all(Syntax.LINE, "go_type").optional(Syntax.LINE, "go_import");
      type.must(
          columns.contains(List.of(type.text("binding_id"), type.text("column"))),
          "must be of a column of the request");
    }
  }

  private void placement(Field part) {
    Field placement = part.at("placement");
    if (placement.holds(GO_AFTER_SCHEMAS, GO_AFTER_VIEWS, GO_AFTER_PRIVILEGES)) {
      target.needsOffer("source.go-placements", part, "placement");
      part.at("fragment.go_directive.scope").is(GoSourceDirective.Scope.DOCUMENT);
    } else {
      placement.must(
          placement.isSet() == HclRules.isBlock(part.at("fragment.hcl_block")),
          "must be set exactly for an HCL block");
    }
  }

  private void syntax(List<Field> parts) {
    EncodeSourceRequest sent = request.as(EncodeSourceRequest.class);
    SourceDocument document =
        SourceDocument.newBuilder()
            .setFormat(sent.getFormat())
            .addAllBindings(sent.getBindingsList())
            .addAllFragments(
                parts.stream().map(part -> part.at("fragment").as(SourceFragment.class)).toList())
            .build();
    SourceRequestRules.encoded(target, Field.root("EncodeSource reply, as a document", document));
    // Ptah's writer takes the attributes of one of its own directives once.
    Field.distinct(
        parts.stream()
            .map(part -> part.at("fragment"))
            .filter(fragment ->
                fragment.text("go_directive.directive").matches("ptah:schema:(table|field|index)"))
            .toList(),
        fragment -> List.of(fragment.text("binding_id"), fragment.at("subject").value()));
  }

  private void account(Field group, List<Field> parts) {
    Set<Field> writing = new HashSet<>();
    for (Field id : group.each("value_ids")) {
      Field value = id.lookUp(values, "a value of the request");
      id.must(written.add(id.text()), "must not be written twice");
      List<Field> own = parts.stream().filter(part -> writes(part.at("fragment"), value)).toList();
      id.must(!own.isEmpty(), "must have a part of its model, binding and subject");
      writing.addAll(own);
      if (own.stream()
          .anyMatch(part ->
              part.has("fragment.index_kind")
                  || part.at("fragment.hcl_block.site")
                      .holds(HCLSourceBlock.Site.TABLE_PLATFORM))) {
        partial.add(id.text());
      }
    }
    parts.forEach(part -> part.must(writing.contains(part), "must write a value of its group"));
  }

  private static boolean writes(Field fragment, Field value) {
    Field owner = value.at("value.normalized_owner");
    return SourceRequestRules.claimOf(fragment)
            .texts("models")
            .contains(value.text("value.value.kind"))
        && fragment.text("binding_id").equals(value.text("binding_id"))
        && (fragment.has("index_kind")
            ? owner.at("kind").holds("table")
            : !fragment.has("subject") || fragment.at("subject").holds(owner.value()));
  }

  private void limits(Field reply) {
    if (!request.at("format").holds(GO_ANNOTATIONS) || !target.offers("source.limits")) {
      reply.absent("where no header takes them", "limits");
      return;
    }
    SourceRequestRules.limits(reply, target.engine().getGoHeaderKindsList());
    Set<String> claimed = new HashSet<>();
    for (ValueModel model : target.models(DESIRED).values()) {
      if (model.getSourceFormatsList().contains(GO_ANNOTATIONS)) {
        claimed.add(model.getKind());
      }
    }
    boolean narrowed =
        Stream.concat(
                request.each("coverage.kinds").stream()
                    .filter(kind -> claimed.contains(kind.text("model.kind"))),
                request.each("coverage.subjects").stream()
                    .filter(subject -> claimed.contains(subject.text("kind"))))
            .anyMatch(record ->
                record.at("knowledge.state").holds(UNINSPECTED, UNREPRESENTABLE)
                    || (record.defines("regions") && record.has("regions")));
    reply
        .at("limits")
        .must(!narrowed || reply.has("limits"), "must say what the request does not know");
  }
}
