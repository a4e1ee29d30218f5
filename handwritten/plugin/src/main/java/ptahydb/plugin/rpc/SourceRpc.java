package ptahydb.plugin.rpc;

import static ptahydb.kernel.Reason.name;

import io.grpc.protobuf.ProtoUtils;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ptahydb.engine.Families;
import ptahydb.engine.family.replication.FollowerRules;
import ptahydb.engine.plan.PathConflicts;
import ptahydb.engine.source.SourceValues;
import ptahydb.engine.source.SourceValues.Sourced;
import ptahydb.engine.source.TableValues;
import ptahydb.generated.Feature;
import ptahydb.generated.Identity;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.model.Model.Placement;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.kernel.model.ScalarType;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.source.Declaration.Form;
import ptahydb.kernel.source.Declaration.Mapping;
import ptahydb.kernel.source.Declaration.Scalar;
import ptahydb.plugin.hcl.HclReader;
import ptahydb.plugin.wire.Envelopes;
import ptahydb.plugin.wire.Identities;
import ptahydb.plugin.wire.SourceClaims;
import ptahydb.plugin.wire.SourceLimits;
import ptahydb.plugin.wire.Sources;
import ptahydb.plugin.wire.TableFragments;
import ptahydb.wire.DecodeSourceRequest;
import ptahydb.wire.DecodedSource;
import ptahydb.wire.DecodedSourceDocument;
import ptahydb.wire.DecodedSourceFragment;
import ptahydb.wire.Envelope;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.SourceDocument;
import ptahydb.wire.SourceFragment;
import ptahydb.wire.SourceModelValue;
import ptahydb.wire.SourceTrace;

/**
 * DecodeSource: the claimed YAML keys, Go directives and HCL blocks of each document, through the
 * binder.
 */
public final class SourceRpc {
  private static final String NAME = "name";
  private static final String SCHEMA = "schema";

  /** Says which Go struct an entry came from; it means nothing to YDB. */
  private static final String STRUCT_NAME = "struct_name";

  /**
   * Ptah sends values of up to 64 levels, of three messages each. Protobuf's own limit of 100 would
   * refuse the deeper ones with neither a file nor a key.
   */
  private static final int MAX_MESSAGE_DEPTH = 256;

  private final SourceDocument document;
  private final Map<String, Subject> tables = new HashMap<>();
  private final SourceValues<String> values = new SourceValues<>();

  private SourceRpc(SourceDocument document) {
    this.document = document;
    document.getBindingsList().stream()
        .filter(binding -> binding.getObject().getKind().equals(Subject.TABLE))
        .forEach(binding -> tables.put(binding.getId(), Identities.subject(binding.getObject())));
  }

  public static void addTo(Routes routes, Negotiated negotiated) {
    var method = ProviderGrpc.getDecodeSourceMethod();
    var requests =
        ProtoUtils.marshallerWithRecursionLimit(
            DecodeSourceRequest.getDefaultInstance(), MAX_MESSAGE_DEPTH);
    routes.add(
        method.toBuilder(requests, method.getResponseMarshaller()).build(),
        request -> decode(request, negotiated));
  }

  static DecodedSource decode(DecodeSourceRequest request, Negotiated negotiated) {
    Engines.require(request.getEngine());
    var reply = DecodedSource.newBuilder().setComplete(true);
    for (SourceDocument document : request.getDocumentsList()) {
      if (document.getLimitsCount() > 0 && !negotiated.has(Feature.SOURCE_LIMITS.key())) {
        throw Refusal.unsupported(
            "%s: this Ptah would not keep what the header marks not-described; upgrade it",
            Reason.term(document.getFile()));
      }
      SourceClaims.requireSafe(document, negotiated::require);
      try {
        reply.addDocuments(new SourceRpc(document).decode());
      } catch (Refusal refusal) {
        throw refusal.span().isKnown()
            ? refusal.about("%s:%s", Reason.term(document.getFile()), refusal.span())
            : refusal.about("%s", Reason.term(document.getFile()));
      }
    }
    return reply.build();
  }

  /** What a document declares, without the reply around it. */
  static List<ModelValue<?>> values(SourceDocument document) {
    return new SourceRpc(document).gathered().stream().<ModelValue<?>>map(Sourced::value).toList();
  }

  private List<Sourced<String>> gathered() {
    // A directive that adds to an object may stand above the one that declares it.
    document.getFragmentsList().stream()
        .sorted(Comparator.comparingInt(fragment -> fragment.getSelector().split("/", -1).length))
        .forEach(this::gather);
    return values.values();
  }

  private DecodedSourceDocument decode() {
    Map<String, DecodedSourceFragment.Builder> fragments = new LinkedHashMap<>();
    for (SourceFragment fragment : document.getFragmentsList()) {
      fragments.put(fragment.getId(), DecodedSourceFragment.newBuilder().setId(fragment.getId()));
    }
    List<Envelope> envelopes = new ArrayList<>();
    List<Subject> objects = new ArrayList<>();
    for (Sourced<String> sourced : gathered()) {
      Envelope envelope = Envelopes.of(sourced.value(), Representation.DESIRED, "");
      boolean standalone = sourced.value().rules().model().placement() == Placement.PATH;
      if (standalone) {
        objects.add(sourced.value().subject());
      }
      Optional.ofNullable(fragments.get(sourced.origin()))
          .orElseThrow()
          .addValuesBuilder()
          .setPlacement(
              standalone
                  ? SourceModelValue.Placement.NATIVE_OBJECT
                  : SourceModelValue.Placement.FACET)
          .setValue(
              Envelopes.receipt(
                  Integer.toString(envelopes.size()), envelope, Representation.DESIRED))
          .setSource(
              SourceTrace.newBuilder()
                  .setDocumentId(document.getId())
                  .setFragmentId(sourced.origin())
                  .setRoot(SourceTrace.Root.CONTENT));
      envelopes.add(envelope);
    }
    if (!objects.isEmpty()) {
      objects.addAll(tables.values().stream().distinct().toList());
      PathConflicts.refuse(objects);
    }
    return DecodedSourceDocument.newBuilder()
        .setId(document.getId())
        .setCoverage(SourceLimits.of(document, envelopes))
        .addAllFragments(fragments.values().stream().map(fragment -> fragment.build()).toList())
        .build();
  }

  private void gather(SourceFragment fragment) {
    try {
      if (fragment.hasHclBlock()) {
        HclReader.gather(
            fragment, Optional.ofNullable(tables.get(fragment.getBindingId())), values);
        return;
      }
      String[] selector = fragment.getSelector().split("/", 2);
      String part = selector.length > 1 ? selector[1] : "";
      if (TableFragments.concerns(fragment)) {
        Subject table =
            Optional.ofNullable(tables.get(fragment.getBindingId()))
                .orElseThrow(() -> Refusal.invalid("a table's setting is bound to no table"));
        new TableFragments(fragment, table, new TableValues<>(values, fragment.getId()))
            .gather(part);
        return;
      }
      FamilyRules<?> rules =
          Families.ofKind(Identity.ID + "/" + selector[0])
              .filter(_ -> fragment.hasYamlKey() || fragment.hasGoDirective())
              .orElseThrow(
                  () -> Refusal.invalid("no claim has selector %s", name(fragment.getSelector())));
      Declaration content = Sources.declaration(fragment.getValue());
      if (fragment.hasYamlKey()) {
        gatherEntries(fragment, rules, content);
      } else {
        gatherDirective(fragment, rules, part, Binder.mapping(content));
      }
    } catch (Refusal refusal) {
      throw refusal.at(Sources.span(fragment.getSpan()));
    }
  }

  private void gatherEntries(SourceFragment fragment, FamilyRules<?> rules, Declaration content) {
    if (content instanceof Scalar scalar && scalar.form() == Form.NULL) {
      return;
    }
    Reason key = Reason.of("%s", Reason.term(fragment.getYamlKey().getKey()));
    for (Entry entry : Refusal.concerning(key, () -> Binder.mapping(content)).entries()) {
      Reason named = Reason.of("%s %s", Reason.term(rules.model().noun()), name(entry.key()));
      Mapping settings = Refusal.concerning(named, () -> Binder.mapping(entry.value()));
      SchemePath path =
          Refusal.concerning(
              named, () -> path(rules, settings, text(settings, NAME).orElse(entry.key())));
      Refusal.checking(named, () -> text(settings, STRUCT_NAME));
      values.object(
          rules,
          path,
          new Mapping(settings.without(NAME, SCHEMA, STRUCT_NAME).entries(), entry.span()),
          fragment.getId());
    }
  }

  /** A directive for a list, such as a consumer's, names its object as a header names the kind. */
  private void gatherDirective(
      SourceFragment fragment, FamilyRules<?> rules, String list, Mapping attributes) {
    String naming = list.isEmpty() ? NAME : rules.model().scope().orElseThrow().header();
    String object =
        text(attributes, naming)
            .orElseThrow(() ->
                Refusal.invalid(
                    "%s needs the attribute %s",
                    Reason.term(fragment.getGoDirective().getDirective()), name(naming)));
    Mapping settings = attributes.without(naming, SCHEMA);
    if (list.isEmpty()) {
      values.object(rules, path(rules, attributes, object), settings, fragment.getId());
    } else {
      values.child(rules, path(rules, attributes, object), list, settings);
    }
  }

  /**
   * Only for a replication and a transfer did Ptah's own engine drop the slashes around a schema.
   */
  private static SchemePath path(FamilyRules<?> rules, Mapping settings, String name) {
    String schema = text(settings, SCHEMA).orElse("");
    return new SchemePath(
        rules instanceof FollowerRules ? schema.replaceAll("^/|/$", "") : schema, name);
  }

  /** An empty text counts as left out, as it does for the host's own name and schema. */
  private static Optional<String> text(Mapping settings, String key) {
    List<Entry> stated = settings.entries().stream().filter(e -> e.key().equals(key)).toList();
    if (stated.size() > 1) {
      throw Refusal.invalid("%s is stated twice", Reason.term(key)).at(stated.getLast().span());
    }
    return settings
        .get(key)
        .filter(value -> !(value instanceof Scalar scalar && scalar.text().isEmpty()))
        .map(value -> {
          try {
            return new ScalarType.Text().read(value);
          } catch (Refusal refusal) {
            throw refusal.about("invalid %s", Reason.term(key)).at(value.span());
          }
        });
  }
}
