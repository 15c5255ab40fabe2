#include "core/query/posterior.h"

#include <math.h>

/* Between markers the true curve may peak anywhere, so a straight line down from the best one is
 * overconfident, the more so for a strong QTL. The curve is scaled by TEMPER, or by less if it would still
 * fall by over MAX_FALL LOD units inside its interval. */
#define TEMPER 0.55
#define MAX_FALL 2.2

/* A point below both its neighbours is mostly a badly typed marker, and says little of the genes beside it.
 * TEMPER is divided by 1 + PER_DIP times the points' mean dip. */
#define PER_DIP 5

/* The share of the prior that is spread evenly, for causal genes unlike any that the model has seen. */
#define EVEN_SHARE 0.25

/* `next` is the first point past the last position asked for. Genes come nearly in order of their middles. */
static double lod_at(const EqtgScanPoint *points, uint32_t count, double position, uint32_t *next) {
    while (*next > 0 && points[*next - 1].position > position)
        --*next;
    while (*next < count && points[*next].position <= position)
        ++*next;
    if (*next == 0 || *next == count)
        return points[*next ? count - 1 : 0].lod;
    const EqtgScanPoint *left = &points[*next - 1], *right = left + 1;
    return left->lod +
           (right->lod - left->lod) * ((position - left->position) / (right->position - left->position));
}

/* The fall in LOD that is scaled to MAX_FALL. */
static double full_fall(const EqtgScanPoint *points, uint32_t count, double peak_lod) {
    double mean_dip = 0;
    for (uint32_t i = 1; i + 1 < count; i++)
        mean_dip += MAX(0, MIN(points[i - 1].lod, points[i + 1].lod) - points[i].lod) / count;
    double fall = MAX_FALL / TEMPER * (1 + PER_DIP * mean_dip);
    for (uint32_t i = 0; i < count; i++)
        fall = MAX(fall, peak_lod - points[i].lod);
    return fall;
}

void eqtg_posteriors(const EqtgRequest *request, const EqtgQtl *qtl, const uint32_t *genes, uint32_t count,
                     double *posteriors) {
    const EqtgModel *model = request->model;
    const EqtgScanPoint *points = &g_array_index(request->points, EqtgScanPoint, qtl->points.first);
    double fall = full_fall(points, qtl->points.count, qtl->peak.lod), total = 0;
    double per_weight = model->mean_weight > 0 ? (1 - EVEN_SHARE) / model->mean_weight : 0;
    uint32_t next = 0;
    for (uint32_t i = 0; i < count; i++) {
        const EqtgGene *gene = eqtg_gene(request->species->genome, genes[i]);
        uint32_t place = model->place[genes[i]];
        /* A gene without a score is taken for a typical one: the median. */
        double score = (double)model->order[place != EQTG_NONE ? place : model->scored_count / 2].score /
                       EQTG_SCORE_STEPS;
        double lod = lod_at(points, qtl->points.count, (double)(gene->start + gene->end) / 2, &next);
        total += posteriors[i] = (EVEN_SHARE + per_weight * eqtg_score_weight(score)) *
                                 exp(G_LN10 * MAX_FALL * (MIN(lod - qtl->peak.lod, 0) / fall));
    }
    for (uint32_t i = 0; i < count; i++)
        posteriors[i] /= total;
}
