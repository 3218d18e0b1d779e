#!/bin/bash
# Kaldi's tri-phone training, for cdm.bench.ts. Run it in a folder with feats.txt (13 MFCCs), text (phone numbers)
# and topo, with Kaldi's programs on PATH: `prepare PHONE_COUNT`, and then `tree LEAVES` and `passes COUNT` are timed.
set -e

graphs() { compile-train-graphs "$1" model lexicon ark:text ark:graphs; }
estimate() {
  gmm-acc-stats-ali model ark:feats ark:ali stats
  gmm-est model stats model
}
passes() {
  for _ in $(seq "$1"); do
    gmm-align-compiled --acoustic-scale=0.1 --self-loop-scale=0.1 --beam=10 --retry-beam=40 model ark:graphs ark:feats ark:ali
    estimate
  done
}

case $1 in
  prepare)
    add-deltas ark:feats.txt ark:feats
    seq "$2" >sets
    { sed "s/.*/0 0 & &/" sets; echo 0; } | fstcompile >lexicon
    gmm-init-mono --train-feats=ark:feats topo 39 model mono-tree
    graphs mono-tree
    align-equal-compiled ark:graphs ark:feats ark:ali
    estimate
    passes 6
    mv model mono
    ;;
  tree)
    acc-tree-stats mono ark:feats ark:ali tree-stats
    cluster-phones tree-stats sets questions
    compile-questions topo questions compiled
    sed 's/^/shared split /' sets >roots
    build-tree --max-leaves="$2" --cluster-thresh=0 tree-stats roots compiled topo tree
    gmm-init-model tree tree-stats topo model
    graphs tree
    gmm-info model
    ;;
  passes) passes "$2" ;;
esac
