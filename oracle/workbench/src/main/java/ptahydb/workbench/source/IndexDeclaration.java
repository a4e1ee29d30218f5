package ptahydb.workbench.source;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import ptahydb.wire.DeclaredIndex;
import ptahydb.wire.Engine;
import ptahydb.wire.SourceIndexKind;
import ptahydb.wire.SourceMapping;
import ptahydb.wire.SourceSequence;
import ptahydb.wire.SourceSpan;
import ptahydb.wire.SourceValue;

/** The host's part of an index whose type the engine reads itself, as its fragment carries it. */
record IndexDeclaration(DeclaredIndex index, SourceSpan span) {

  Optional<SourceIndexKind> claimIn(Engine engine) {
    String type = index.getType().strip().replaceAll("\\s+", " ").toLowerCase(Locale.ROOT);
    return engine.getIndexKindsList().stream()
        .filter(claim -> claim.getTypesList().contains(type))
        .findFirst();
  }

  /** In the contract's order, each only where the declaration writes it. */
  SourceMapping attributes() {
    SourceMapping.Builder attributes = SourceMapping.newBuilder();
    addText(attributes, "type", index.getType());
    addNames(attributes, "columns", index.getFieldsList());
    addNames(attributes, "include", index.getIncludeColumnsList());
    if (index.getUnique()) {
      add(attributes, "unique").setBoolean(true);
    }
    addText(attributes, "comment", index.getComment());
    addText(attributes, "ops", index.getOperator());
    return attributes.build();
  }

  private void addText(SourceMapping.Builder attributes, String key, String text) {
    if (!text.isEmpty()) {
      add(attributes, key).setText(text);
    }
  }

  private void addNames(SourceMapping.Builder attributes, String key, List<String> names) {
    if (!names.isEmpty()) {
      SourceSequence.Builder items = add(attributes, key).getSequenceBuilder();
      names.forEach(name -> items.addValuesBuilder().setSpan(span).setText(name));
    }
  }

  private SourceValue.Builder add(SourceMapping.Builder attributes, String key) {
    return attributes
        .addEntriesBuilder()
        .setKey(key)
        .setKeySpan(span)
        .getValueBuilder()
        .setSpan(span);
  }
}
