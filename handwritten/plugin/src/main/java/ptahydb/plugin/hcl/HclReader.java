package ptahydb.plugin.hcl;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.term;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ptahydb.engine.Families;
import ptahydb.engine.source.SourceValues;
import ptahydb.engine.source.TableValues;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.Span;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.source.Declaration.Mapping;
import ptahydb.plugin.hcl.HclLayout.Child;
import ptahydb.plugin.wire.Identities;
import ptahydb.plugin.wire.Sources;
import ptahydb.wire.SourceBlock;
import ptahydb.wire.SourceFragment;
import ptahydb.wire.SourceLabel;

/** Reads the fragments of an HCL document into the declarations that YAML gives. */
public final class HclReader {
  private HclReader() {}

  /** A fragment at the top level has no table. */
  public static void gather(
      SourceFragment fragment, Optional<Subject> table, SourceValues<String> values) {
    FamilyRules<?> rules =
        Families.ofKind(fragment.getSelector())
            .orElseThrow(
                () -> Refusal.invalid("no claim has selector %s", name(fragment.getSelector())));
    var layout = HclLayout.of(rules.model().shape());
    var facets = new TableValues<>(values, fragment.getId());
    SourceBlock block = fragment.getBlock();
    if (table.isEmpty()) {
      values.object(rules, path(block), mapping(layout, block), fragment.getId());
    } else if (!fragment.hasBlock()) {
      facets.settings(
          fragment.hasSubject() ? Identities.subject(fragment.getSubject()) : table.get(),
          Binder.mapping(Sources.declaration(fragment.getValue())));
    } else {
      layout
          .onlyList()
          .ifPresentOrElse(
              list ->
                  values.facetChild(
                      rules,
                      table.get(),
                      list.key(),
                      mapping(list.layout(), block),
                      fragment.getId()),
              () -> facets.columnTable(table.get(), mapping(layout, block)));
    }
  }

  private static SchemePath path(SourceBlock block) {
    List<String> labels = block.getLabelsList().stream().map(SourceLabel::getValue).toList();
    return switch (labels.size()) {
      case 1 -> new SchemePath("", labels.getFirst());
      case 2 -> new SchemePath(labels.getFirst(), labels.getLast());
      default ->
          throw Refusal.invalid(
              "%s takes a name, or a directory and a name", term(block.getType()));
    };
  }

  private static Mapping mapping(HclLayout layout, SourceBlock block) {
    return mapping(layout, block, block.getChildrenList());
  }

  private static Mapping mapping(HclLayout layout, SourceBlock block, List<SourceBlock> children) {
    List<Entry> entries = new ArrayList<>(Sources.entries(block.getAttributes()));
    for (Child child : layout.children()) {
      List<SourceBlock> written = ofType(child.type(), children);
      switch (child.holds()) {
        case RECORD -> {
          refuseStrays(child, children);
          written.forEach(
              lone -> entries.add(new Entry(child.key(), mapping(child.layout(), lone, children))));
        }
        case LIST ->
            entries.add(
                new Entry(
                    child.key(),
                    Declaration.sequence(
                        written.stream().map(item -> labelled(child, item)).toList())));
        case OPTIONS ->
            entries.add(
                new Entry(
                    child.key(),
                    Declaration.mapping(written.stream().map(HclReader::option).toList())));
      }
    }
    return new Mapping(entries, Sources.span(block.getSpan()));
  }

  private static Entry option(SourceBlock block) {
    List<Entry> attributes = Sources.entries(block.getAttributes());
    if (block.getLabelsCount() != 1 || attributes.isEmpty()) {
      throw Refusal.invalid("%s takes a name and a value", term(block.getType()))
          .at(Sources.span(block.getSpan()));
    }
    return new Entry(block.getLabels(0).getValue(), attributes.getFirst().value());
  }

  private static void refuseStrays(Child lone, List<SourceBlock> children) {
    for (Child inner : lone.layout().children()) {
      if (ofType(lone.type(), children).isEmpty() && !ofType(inner.type(), children).isEmpty()) {
        throw Refusal.invalid(
            "a %s block needs a %s block beside it", term(inner.type()), term(lone.type()));
      }
    }
  }

  private static Mapping labelled(Child child, SourceBlock block) {
    Span span = Sources.span(block.getSpan());
    List<Entry> entries = new ArrayList<>();
    for (SourceLabel label : block.getLabelsList()) {
      entries.add(new Entry(HclLayout.NAME, Declaration.text(label.getValue()), span));
    }
    entries.addAll(mapping(child.layout(), block).entries());
    return new Mapping(entries, span);
  }

  private static List<SourceBlock> ofType(String type, List<SourceBlock> blocks) {
    return blocks.stream().filter(block -> block.getType().equals(type)).toList();
  }
}
