"""Edge cases written out as cards: hands that fool a rule of thumb.

Each entry has two hands, and then a board if it needs one. They use only the ranks 2 to 6 and
J to A, so that the short deck can play them with 2 to 6 moved up to 6 to T.

The rounds that a seed deals depend on these lists, so they must never change.
"""

FIVE_CARDS = [
    "As2d3c4h5s 2c3d4s5h6c",  # A-2-3-4-5 is the lowest straight
    "As2d3c4h5s AcKdQhJs6d",  # it beats an ace-high hand
    "As2d3c4h5s AcAdAhKsQd",  # it beats trips
    "As2d3c4h5s Ad2c3h4s5d",  # it ties with itself
    "As2d3c4h5s 2c2h3d4s6c",  # it beats a pair
    "As2d3c4h5s 2h3h4c4d4s",  # it loses to a full house
    "As2s3s4s5s 2d3d4d5d6d",  # it is the lowest straight flush
    "As2s3s4s5s KcKdKhKsAd",  # as a straight flush, it beats quads
    "As2s3s4s5s AdKdQdJd6d",  # as a straight flush, it beats an ace-high flush
    "As2d3c4h6s 2c2h3d4s5c",  # one card short of A-2-3-4-5
    "As2s3s4s5d KcQcJc6c2c",  # four of its cards share a suit
    "AsAd2c3h4s 2d3c4h5s6c",  # A-2-3-4 with a pair is no straight
    "QsKdAc2h3s 2c2d3h4s5c",  # a straight does not wrap around: Q-K-A-2-3
    "KsAd2c3h4s 2d2h3c4d5c",  # nor K-A-2-3-4
    "JsQdKcAh2s 2c2d3h4s5c",  # nor J-Q-K-A-2
    "QsKsAs2s3s 4c4d4h4s5c",  # nor in one suit
    "AsKsQsJs2d 2c2h3d4c5h",  # four of a suit, with the odd card lowest
    "AdKsQs4s2s 2c2h3d4c5h",  # the odd card highest
    "AsKsQd4s2s 2c2h3d4c5h",  # the odd card in the middle
    "2s3s4s5s6d AhKhQhJh2h",  # a straight with four of a suit
    "2s3d4c4h6s 5c5d2h3c4d",  # a pair among ranks that span five
    "2s3d3c5h6s 4c4d2h3h5c",  # another such pair
    "2s3d4c5h5s 6c6d2h3h4s",  # a pair beside four ranks in a row
    "2s2d4c4h6s 5c5d2h2c3d",  # two pair that span five ranks
    "2s2d2c3h6s 4c4d4h3c5d",  # trips that span five ranks
    "AsAdKcKhQs 2c2d2h3s4c",  # the best two pair loses to low trips
    "AsAdAcKhQs 2c2d2h3s3c",  # the best trips lose to a low full house
    "AsAdAcKhKs 2c2d2h2s3c",  # the best full house loses to low quads
    "3s3d2c4h5s 2d2hAcKdQs",  # the pair counts before the kickers
    "4s4d2c2h5s 3c3h2d2sAc",  # the higher pair counts before the kicker
    "3s3d3c2h2s 2c2dAsAhKd",  # a full house is ranked by its trips
    "3s3d3c2h4s KcKdKhAsQc",  # low trips against high trips
]

STUD = [
    "AsAdKsKdQsQd2c AhAcKhKcJs3d4c",  # three pairs, where the third is the kicker
    "AsAdKsKd3s3dQc AhAcKhKc4s4dJc",  # three pairs, where a single card is the kicker
    "AsAdAcKsKdKc2h QsQdQcJsJd2c3d",  # two trips make a full house
    "4s4d4c3s3d3cAh AsAdKsKdQsQdJc",  # two trips against three pairs
    "2s3s4s5s6dKsQd AhAdAcAsJc2d3d",  # a straight and a flush, but no straight flush
    "AsKsQsJs6s2s3d AhKhQhJh6h3h4h",  # six of a suit, of which five play
    "As2d3c4h5s6dKc Ad2c3h4s5dKhQd",  # A-2-3-4-5-6 is a six-high straight
    "4s4d4c4hKsKdAc 5s5d5c5h2s2d2c",  # quads with a pair, where one card is the kicker
]

BOARDS = [
    "AsAd KsKd 2c3d4h5s6c",  # a straight on the board plays for both
    "2s2d 3s4d AcAdKhKsQc",  # two pair and the kicker on the board
    "QsQd Js3d AcAdKhKs2c",  # a third pair gives the kicker
    "3s3d 4s4d AcAdKhKsQc",  # two lower pairs do not play
    "KsKd Js2d AcAdAhKc3s",  # trips on the board, with a pair or more trips
    "4s4d Ks3d QcQdQh4c2s",  # trips on the board, with a pocket pair
    "2s3s 4d4h AsKsQsJs6s",  # a flush on the board plays for both
    "4s2d 3s3d AsKsQs6s2s",  # one card improves the board's flush
    "2s3s KdKh 4s5s6dKsQc",  # a flush and a straight, but no straight flush
    "6s2d As3d 2c3h4s5dKc",  # a six extends A-2-3-4-5
    "QsQd Ks3d AcAdAhAs2c",  # quads on the board, so the kicker decides
    "2s2d 4s3d AcAdAhAsKc",  # quads and the kicker on the board
]

OMAHA = [
    "AsKdQdJc 2c2d3h4h 2s3s4s6sKs",  # one of a suit in the hand is no flush
    "AsKsQsJs 2c2d3h4h 2s5d6cKhQh",  # nor are four in the hand and one on the board
    "AsKdQh2c 3c3d5h6s 4c4d4h4sJc",  # quads on the board do not play
    "AsAdAhKc 2c3d4h4s 2s3c6dJhQs",  # three aces in the hand are a pair
    "6sKdKhQc As2d3d6h 2c3h4s5dJc",  # a straight cannot use just one card of the hand
    "QsAd3h2c 4c4d5h6s KcKdKhQdJs",  # trips on the board need a pair in the hand
    "AsKd2h3c 4c4d5h6s QcQdJhJsAc",  # two pair on the board
    "KsKdQhQc AsAd2h3c 2c3d4h5s6c",  # a straight on the board does not play
    "2s3s4s5s KcKdQhJd 6s6dQsAhJc",  # a straight flush cannot use four cards of the hand
]
