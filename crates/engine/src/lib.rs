//! An engine for Hit-point Chess and BattleChess.
