package ptahydb.plugin.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ptahydb.kernel.Reason.term;

import java.util.List;
import ptahydb.engine.Families;
import ptahydb.engine.source.TableValues;
import ptahydb.engine.table.IndexKinds;
import ptahydb.engine.table.IndexRules;
import ptahydb.generated.ColumnStorage;
import ptahydb.generated.Identity;
import ptahydb.generated.IndexKind;
import ptahydb.generated.RowTableProperties;
import ptahydb.generated.YdbIndex;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.source.Declaration.Mapping;
import ptahydb.kernel.source.Declaration.Scalar;
import ptahydb.kernel.source.Json;
import ptahydb.wire.GoSourceDirective;
import ptahydb.wire.SourceFragment;
import ptahydb.wire.SourceValue;
import ptahydb.wire.YAMLSourceKey;

/** Reads a fragment that is about a table, or about one of its columns or indexes. */
public record TableFragments(SourceFragment fragment, Subject table, TableValues<String> facets) {
  private static final String CHANGEFEED = "changefeed";

  public static boolean concerns(SourceFragment fragment) {
    return fragment.hasIndexKind()
        || (fragment.hasYamlKey()
            && fragment.getYamlKey().getScope() != YAMLSourceKey.Scope.DOCUMENT)
        || (fragment.hasGoDirective()
            && fragment.getGoDirective().getScope() != GoSourceDirective.Scope.DOCUMENT);
  }

  /** Takes what the selector says after its slash: a group of settings, a list, or nothing. */
  public void gather(String part) {
    Declaration content = Sources.declaration(fragment.getValue());
    Subject owner = fragment.hasSubject() ? Identities.subject(fragment.getSubject()) : table;
    String key = fragment.getYamlKey().getKey();
    Reason named = Reason.of("%s: %s", table, term(key));
    if (fragment.hasIndexKind()) {
      specialIndex(owner, Binder.mapping(content));
    } else if (fragment.hasGoDirective() && !part.isEmpty()) {
      // The host has already bound the directive to the table that it names.
      child(part.split("/", -1), Binder.mapping(content).without(Subject.TABLE));
    } else if (fragment.hasGoDirective()) {
      facets.settings(
          owner,
          new Mapping(
              Binder.mapping(content).entries().stream().map(TableFragments::setting).toList(),
              content.span()));
    } else if (!part.isEmpty()) {
      Refusal.checking(
          named,
          () ->
              Binder.bind(RowTableProperties.SHAPE, RowTableProperties.SHAPE.group(part), content));
      facets.settings(table, Binder.mapping(content));
    } else if (ColumnStorage.MODEL.kind().endsWith("/" + fragment.getSelector())) {
      facets.columnTable(table, Refusal.concerning(named, () -> Binder.mapping(content)));
    } else {
      facets.settings(owner, new Mapping(List.of(new Entry(key, content)), content.span()));
    }
  }

  /** A record of a facet's list or, for a changefeed's consumer, of a list of such a record. */
  private void child(String[] lists, Mapping attributes) {
    FamilyRules<?> facet =
        Families.ofKind(Identity.ID + "/" + fragment.getSelector().split("/", 2)[0])
            .orElseThrow(() ->
                Refusal.invalid("no claim has selector %s", Reason.name(fragment.getSelector())));
    if (lists.length == 1) {
      facets.values().facetChild(facet, table, lists[0], attributes, facets.origin());
      return;
    }
    String feed = text(attributes, CHANGEFEED);
    if (feed.isEmpty()) {
      throw Refusal.invalid(
          "%s needs the attribute %s",
          term(fragment.getGoDirective().getDirective()), Reason.name(CHANGEFEED));
    }
    facets
        .values()
        .facetGrandchild(facet, table, lists[0], feed, lists[1], attributes.without(CHANGEFEED));
  }

  private static Entry setting(Entry attribute) {
    String key = SourceClaims.settingOf(attribute.key());
    // An attribute is text, so a tiered TTL is written in it as JSON.
    Declaration value =
        key.equals(ColumnStorage.TTL.key()) && attribute.value() instanceof Scalar json
            ? Refusal.concerning(
                term(attribute.key()), () -> Json.read(json.text().getBytes(UTF_8)))
            : attribute.value();
    return new Entry(key, value, attribute.span());
  }

  private void specialIndex(Subject index, Mapping options) {
    Mapping common =
        Binder.mapping(
            Sources.declaration(
                SourceValue.newBuilder().setMapping(fragment.getInheritedAttributes()).build()));
    for (Entry other : common.without("type", "columns", "include", "ops").entries()) {
      throw Refusal.unsupported(
          "%s: a vector, full-text or local index takes no %s", index, term(other.key()));
    }
    IndexKind kind =
        IndexKinds.special(text(common, "type"))
            .orElseThrow(
                () -> Refusal.invalid("%s is of no type that this provider claims", index));
    YdbIndex bare =
        Refusal.concerning(
            index,
            () ->
                IndexRules.of(
                    index.part(), kind, names(common, "columns"), names(common, "include")));
    facets.specialIndex(table.path(), bare, options, text(common, "ops"));
  }

  private static String text(Mapping attributes, String key) {
    return attributes.get(key).orElse(attributes) instanceof Scalar scalar ? scalar.text() : "";
  }

  private static List<String> names(Mapping attributes, String key) {
    return attributes.get(key).map(YdbIndex.COLUMNS.type()::read).orElse(List.of());
  }
}
