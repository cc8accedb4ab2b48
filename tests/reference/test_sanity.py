from vescheck.reference.sanity import from_sanity, to_sanity


def test_typed_documents_go_to_sanity_and_come_back_the_same(library):
    [dataset] = library.snapshot.parts.datasets.values()
    sent = to_sanity(dataset.documents)
    assert list(from_sanity(sent)) == list(dataset.documents)
    assert {"_id", "_type", "reportedAquiferResistivityOhmM"} <= {name for document in sent for name in document}
