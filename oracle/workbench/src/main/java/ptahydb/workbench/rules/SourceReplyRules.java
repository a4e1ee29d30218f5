package ptahydb.workbench.rules;

import static ptahydb.wire.ModelKnowledge.State.ABSENT;
import static ptahydb.wire.ModelKnowledge.State.COMPLETE;
import static ptahydb.wire.ModelKnowledge.State.DEFAULTED;
import static ptahydb.wire.SourceModelValue.Placement.FACET;
import static ptahydb.wire.SourceModelValue.Placement.NATIVE_OBJECT;
import static ptahydb.wire.ValueInput.Representation.DESIRED;

import java.util.List;
import java.util.Map;
import ptahydb.wire.Reference;
import ptahydb.workbench.rules.Identities.ValueKey;

/** What DecodeSource makes of one document. */
final class SourceReplyRules {
  private final Field document;
  private final Map<String, Field> bindings;
  private final Map<ValueKey, Field> subjects;
  private final SourceTrees trees;

  private SourceReplyRules(Target target, Field decoded, Field document) {
    this.document = document;
    this.bindings = SourceRequestRules.bindings(document);
    this.subjects = CoverageRules.ofModels(target, decoded.at("coverage"), DESIRED);
    this.trees = new SourceTrees(target);
  }

  static void check(Target target, Field reply) {
    reply
        .present("complete")
        .at("documents")
        .answers(
            target.message().each("documents"),
            (decoded, document) -> {
              List<Field> values = decoded.keeps(document, "id").each("fragments.values.value");
              ValueRules.batch(target, values, DESIRED);
              Field.distinct(values, v -> Identities.valueKey(v, "value.kind", "normalized_owner"));
              SourceReplyRules rules = new SourceReplyRules(target, decoded, document);
              rules.coverage(decoded.at("coverage"));
              decoded.at("fragments").answers(document.each("fragments"), rules::fragment);
            });
  }

  private void coverage(Field coverage) {
    coverage
        .at("kinds")
        .answers(document.each("models"), (kind, model) -> kind.at("model").echoes(model));
    // Only a not-described header lets a source know less than everything.
    if (!document.has("limits")) {
      coverage.absent("for a whole document", "kinds.regions");
      coverage.each("kinds.knowledge.state").forEach(state -> state.is(COMPLETE));
      coverage.each("subjects.knowledge.state").forEach(s -> s.is(COMPLETE, ABSENT, DEFAULTED));
    }
  }

  private void fragment(Field decoded, Field fragment) {
    List<String> claimed = SourceRequestRules.claimOf(fragment).texts("models");
    for (Field value : decoded.keeps(fragment, "id").each("values")) {
      Field envelope = value.specified("placement").at("value.value");
      envelope.at("kind").among(claimed, "a model of the fragment's claim");
      if (value.at("placement").holds(NATIVE_OBJECT)) {
        ValueRules.standalone(envelope);
      }
      if (fragment.has("index_kind")) {
        value.at("placement").is(FACET);
        Field table = SourceRequestRules.boundTable(fragment, bindings).at("object");
        Identities.sameObject(envelope.at("owner"), Identities.bare(table), "the index's table");
      } else if (value.at("placement").holds(FACET)) {
        owner(envelope.at("owner"), fragment);
      }

      Field record = CoverageRules.recordOf(envelope, subjects);
      record.at("subject").echoes(envelope.at("owner"));
      record.at("normalized_subject").echoes(value.at("value.normalized_owner"));
      record.at("knowledge.state").is(COMPLETE, DEFAULTED);

      Field trace = value.at("source");
      trace.at("document_id").echoes(document.at("id"));
      trace.at("fragment_id").echoes(fragment.at("id"));
      trees.resolves(trace, fragment);
    }
  }

  /** A facet is of what its fragment stands on. Outside HCL, a table may speak for its columns. */
  private void owner(Field owner, Field fragment) {
    if (fragment.has("subject")) {
      Identities.sameObject(
          owner, Identities.bare(fragment.at("subject")), "its fragment's subject");
    } else if (fragment.has("binding_id")) {
      Reference table =
          Identities.bare(SourceRequestRules.boundTable(fragment, bindings).at("object"));
      Reference column =
          table.toBuilder()
              .setKind("column")
              .addPath(table.getName())
              .setName(owner.text("name"))
              .build();
      boolean ofColumn = owner.at("kind").holds("column") && !fragment.has("hcl_block");
      Identities.sameObject(owner, ofColumn ? column : table, "its fragment's table");
    } else {
      owner.at("kind").is("table");
    }
  }
}
