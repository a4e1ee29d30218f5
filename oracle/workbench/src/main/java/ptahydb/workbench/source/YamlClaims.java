package ptahydb.workbench.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import ptahydb.wire.DeclaredIndex;
import ptahydb.wire.Engine;
import ptahydb.wire.EnumColumns;
import ptahydb.wire.Reference;
import ptahydb.wire.SourceBinding;
import ptahydb.wire.SourceDocument;
import ptahydb.wire.SourceEntry;
import ptahydb.wire.SourceFragment;
import ptahydb.wire.SourceIndexKind;
import ptahydb.wire.SourceMapping;
import ptahydb.wire.SourceValue;
import ptahydb.wire.ValueInput.Representation;
import ptahydb.wire.YAMLSourceKey;
import ptahydb.wire.YAMLSourceKey.Scope;
import ptahydb.workbench.schema.Key;

/** Collects the keys of a YAML file that the engine claims into the document it decodes. */
final class YamlClaims {

  private final Engine engine;
  private final SourceValues values;
  private final SourceDocument.Builder document;

  YamlClaims(Engine engine, YamlFile file) {
    this.engine = engine;
    this.values = new SourceValues(file);
    this.document =
        SourceDocument.newBuilder()
            .setId("document")
            .setFormat(SourceDocument.Format.YAML)
            .setFile(file.path().toString())
            .setByteLength(file.byteLength())
            .addAllModels(
                engine.getValueModelsList().stream()
                    .filter(model -> model.getRepresentation() == Representation.DESIRED)
                    .filter(one -> one.getSourceFormatsList().contains(SourceDocument.Format.YAML))
                    .toList());
  }

  SourceDocument document() {
    return document.build();
  }

  boolean refusesEnums() {
    return engine.getEnumColumns().getForm() == EnumColumns.Form.REFUSED;
  }

  void ofDocument(YamlEntry root) {
    collect(root, Scope.DOCUMENT, "", SourceFragment.getDefaultInstance());
  }

  SourceBinding ofTable(YamlEntry entry, Key table) {
    SourceBinding binding =
        SourceBinding.newBuilder()
            .setId(entry.key())
            .setEntryKey(entry.key())
            .setStructName(entry.optionalText("struct_name").orElse(entry.key()))
            .setObject(
                Reference.newBuilder()
                    .setEngine(engine.getId())
                    .setKind(Key.TABLE)
                    .setSchema(table.schema())
                    .setName(table.name()))
            .build();
    document.addBindings(binding);
    SourceFragment site = SourceFragment.newBuilder().setBindingId(binding.getId()).build();
    collect(entry, Scope.TABLE, "", site);
    platformGroups(entry, groups -> collect(groups, Scope.TABLE, groups.key() + ".", site));
    return binding;
  }

  /** The keys of a column or an index. */
  void ofChild(YamlEntry entry, Scope scope, SourceBinding table) {
    collect(entry, scope, "", childSite(entry, scope, table).build());
  }

  /** What a column's platform groups say for this engine, the one that wins last. */
  List<YamlEntry> ownGroups(YamlEntry column) {
    List<YamlEntry> own = new ArrayList<>();
    platformGroups(
        column,
        groups ->
            groups.pairs().keySet().stream()
                .filter(this::isOwnGroup)
                .forEach(group -> groups.child(group).ifPresent(own::add)));
    return own;
  }

  /** Hands an index over whole if the engine claims its type, and tells whether it did. */
  boolean ofIndexKind(YamlEntry entry, DeclaredIndex index, SourceBinding table) {
    IndexDeclaration declaration = new IndexDeclaration(index, entry.span());
    Optional<SourceIndexKind> claim = declaration.claimIn(engine);
    if (claim.isEmpty()) {
      return false;
    }
    if (!index.getCondition().isEmpty()) {
      throw entry.error("the provider receives no condition of the index " + entry.key());
    }
    SourceFragment.Builder fragment =
        childSite(entry, Scope.INDEX, table)
            .setId(Integer.toString(document.getFragmentsCount()))
            .setIndexKind(claim.get())
            .setSelector(claim.get().getSelector())
            .setSpan(entry.span())
            .setInheritedAttributes(declaration.attributes());
    SourceMapping.Builder content =
        fragment.getValueBuilder().setSpan(entry.span()).getMappingBuilder();
    for (String key : new TreeSet<>(entry.pairs().keySet())) {
      if (claimOf(Scope.INDEX, key).isPresent()) {
        SourceValue value = values.of(entry.take(key).orElseThrow());
        content.addEntriesBuilder().setKey(key).setKeySpan(value.getSpan()).setValue(value);
      }
    }
    document.addFragments(fragment);
    return true;
  }

  private static SourceFragment.Builder childSite(
      YamlEntry entry, Scope scope, SourceBinding table) {
    return SourceFragment.newBuilder()
        .setBindingId(table.getId())
        .setSubject(
            table.getObject().toBuilder()
                .setKind(scope == Scope.COLUMN ? Key.COLUMN : Key.INDEX)
                .addPath(table.getObject().getName())
                .setName(entry.name()));
  }

  private Optional<YAMLSourceKey> claimOf(Scope scope, String key) {
    return engine.getYamlSourceKeysList().stream()
        .filter(claim -> claim.getScope() == scope && claim.getKey().equals(key))
        .findFirst();
  }

  /** Other engines' groups are theirs; this engine's group must be claimed. */
  private void platformGroups(YamlEntry entry, Consumer<YamlEntry> claimant) {
    for (String key : List.of("platform", "overrides")) {
      entry
          .child(key)
          .ifPresent(groups -> {
            claimant.accept(groups);
            groups.pairs().keySet().stream()
                .filter(group -> !isOwnGroup(group))
                .forEach(groups::take);
            groups.finish(key + " in " + entry.key(), groups.pairs().keySet());
          });
    }
  }

  private boolean isOwnGroup(String group) {
    return engine.getId().equals(group) || engine.getAliasesList().contains(group);
  }

  private void collect(YamlEntry entry, Scope scope, String prefix, SourceFragment site) {
    for (String key : entry.pairs().keySet()) {
      Optional<YAMLSourceKey> claimed = claimOf(scope, prefix + key);
      if (claimed.isPresent()) {
        add(site.toBuilder(), claimed.get(), entry, values.of(entry.take(key).orElseThrow()));
      }
    }
  }

  private void add(
      SourceFragment.Builder fragment, YAMLSourceKey claim, YamlEntry entry, SourceValue value) {
    for (String key : claim.getInheritedList()) {
      entry
          .take(key)
          .ifPresent(node ->
              fragment
                  .getInheritedAttributesBuilder()
                  .addEntries(SourceEntry.newBuilder().setKey(key).setValue(values.of(node))));
    }
    document.addFragments(
        fragment
            .setId(Integer.toString(document.getFragmentsCount()))
            .setYamlKey(claim)
            .setSelector(claim.getSelector())
            .setSpan(value.getSpan())
            .setValue(value));
  }
}
