#include "core/search/gaussian_process.h"

#include <Eigen/Cholesky>
#include <cmath>

namespace hone::search {
namespace {

using Eigen::ArrayXf;
using Eigen::ArrayXXf;
using Eigen::Index;
using Eigen::MatrixXf;
using Eigen::VectorXf;

/// Matern 3/2.
ArrayXXf correlation(const ArrayXXf& distances) {
    return (1 + distances) * (-distances).exp();
}

/// By the square of the distance.
ArrayXXf correlationSlope(const ArrayXXf& distances) {
    return -0.5F * (-distances).exp();
}

}  // namespace

struct GaussianProcess::State {
    /// Points as rows.
    struct Table {
        Table() = default;
        Table(std::span<const Point> points, Index featureCount, Index hintCount)
            : features(points.size(), featureCount), hints(points.size(), hintCount) {
            for (Index row = 0; row < features.rows(); ++row) {
                features.row(row) = ArrayXf::Map(points[row].features.data(), featureCount);
                hints.row(row) = VectorXf::Map(points[row].hints.data(), hintCount);
            }
        }

        /// The squared differences between all rows and one value of a feature.
        [[nodiscard]] auto gaps(Index feature, float value) const {
            return (features.col(feature) - value).square().min(1.0F);
        }

        ArrayXXf features;
        MatrixXf hints;
    };

    [[nodiscard]] Index featureCount() const { return logs.size() - 2; }
    [[nodiscard]] float signal() const { return std::exp(logs[featureCount()]); }
    /// Its floor keeps the covariance positive definite in single precision.
    [[nodiscard]] float noise() const { return std::exp(logs[featureCount() + 1]) + 1e-3F; }

    [[nodiscard]] Table tabulate(std::span<const Point> points) const {
        return {points, featureCount(), slopes.size()};
    }

    [[nodiscard]] ArrayXXf distances(const Table& rows, const Table& columns) const {
        const ArrayXf weights = logs.exp();
        ArrayXXf squares = ArrayXXf::Zero(rows.features.rows(), columns.features.rows());
        for (Index column = 0; column < squares.cols(); ++column) {
            for (Index feature = 0; feature < featureCount(); ++feature) {
                squares.col(column) +=
                    weights[feature] * rows.gaps(feature, columns.features(column, feature));
            }
        }
        return squares.sqrt();
    }

    /// The constant is the variance of the unknown mean.
    [[nodiscard]] MatrixXf covariance(const Table& rows, const Table& columns,
                                      const ArrayXXf& apart) const {
        MatrixXf result = signal() * correlation(apart) + 1;
        const MatrixXf scaled = rows.hints * slopeVariances.asDiagonal();
        result.noalias() += scaled * columns.hints.transpose();
        return result;
    }

    /// Returns the distances between the points.
    ArrayXXf condition(std::span<const Point> points, std::span<const float> values) {
        known = tabulate(points);
        ArrayXXf apart = distances(known, known);
        factor = covariance(known, known, apart);
        coefficients = MatrixXf::Zero(factor.rows(), 1);
        logLikelihood = 0;
        if (points.empty()) return apart;  // Eigen takes the address of the first coefficient
        factor.diagonal().array() += noise();
        const Eigen::LLT<Eigen::Ref<MatrixXf>> inPlace(factor);
        // The factor of the points with values is the corner of the factor of all.
        const auto count = static_cast<Index>(values.size());
        coefficients.topRows(count) =
            VectorXf::Map(values.data(), count) - known.hints.topRows(count) * slopes;
        whiten(coefficients);
        coefficients.bottomRows(factor.rows() - count).setZero();
        logLikelihood =
            -coefficients.squaredNorm() / 2 - factor.diagonal().head(count).array().log().sum();
        factor.triangularView<Eigen::Lower>().transpose().solveInPlace(coefficients);
        return apart;
    }

    void whiten(MatrixXf& columns) const {
        if (columns.size() > 0) factor.triangularView<Eigen::Lower>().solveInPlace(columns);
    }

    /// Of the log posterior, by `logs`.
    [[nodiscard]] ArrayXf gradient(const ArrayXXf& apart) const {
        MatrixXf root = MatrixXf::Identity(factor.rows(), factor.rows());
        whiten(root);
        MatrixXf pull = coefficients * coefficients.transpose();
        pull.noalias() -= root.transpose() * root;
        const ArrayXXf bySquare = signal() * pull.array() * correlationSlope(apart);
        ArrayXf result = ArrayXf::Zero(logs.size());
        for (Index column = 0; column < apart.cols(); ++column) {
            for (Index feature = 0; feature < featureCount(); ++feature) {
                result[feature] +=
                    (bySquare.col(column) * known.gaps(feature, known.features(column, feature)))
                        .sum();
            }
        }
        result[featureCount()] = (pull.array() * correlation(apart)).sum();
        result[featureCount() + 1] = pull.trace();
        return 0.5F * result * logs.exp() - (logs - usualLogs) / logVariances;
    }

    [[nodiscard]] VectorXf means(const Table& table, const MatrixXf& cross) const {
        return cross.transpose() * coefficients.col(0) + table.hints * slopes;
    }

    /// The logarithms of each feature's weight, the signal's variance and the noise's.
    ArrayXf logs;
    ArrayXf usualLogs;
    ArrayXf logVariances;
    /// A running mean of the squared gradient, which scales the steps.
    ArrayXf steepness;
    VectorXf slopes;
    VectorXf slopeVariances;

    Table known;
    /// The lower Cholesky factor of the covariance of `known`.
    MatrixXf factor;
    MatrixXf coefficients;
    float logLikelihood = 0;
};

GaussianProcess::GaussianProcess(const Assumptions& assumptions)
    : m_state(std::make_unique<State>()) {
    State& state = *m_state;
    const auto count = static_cast<Index>(assumptions.relevance.size());
    const auto relevance = ArrayXf::Map(assumptions.relevance.data(), count);
    // However many features there are, two random points start out moderately correlated.
    constexpr float totalWeight = 8;
    constexpr float usualNoise = 0.01F;
    state.usualLogs.resize(count + 2);
    state.usualLogs << (totalWeight * relevance / relevance.sum()).log(),
        std::log(assumptions.unexplained), std::log(usualNoise);
    state.logs = state.usualLogs;
    state.logVariances = ArrayXf::Constant(count + 2, 2);
    state.logVariances[count] = 0.5F;
    state.steepness = ArrayXf::Ones(count + 2);
    state.slopes.resize(std::ssize(assumptions.slopes));
    state.slopeVariances.resize(state.slopes.size());
    for (Index at = 0; at < state.slopes.size(); ++at) {
        state.slopes[at] = assumptions.slopes[at].mean;
        state.slopeVariances[at] = std::pow(assumptions.slopes[at].deviation, 2.0F);
    }
}

GaussianProcess::GaussianProcess(GaussianProcess&&) noexcept = default;
GaussianProcess& GaussianProcess::operator=(GaussianProcess&&) noexcept = default;
GaussianProcess::~GaussianProcess() = default;

void GaussianProcess::adapt(std::span<const Point> points, std::span<const float> values,
                            int steps) {
    State& state = *m_state;
    for (int step = 0; step < steps; ++step) {
        const ArrayXf gradient = state.gradient(state.condition(points, values));
        if (!gradient.allFinite()) return;
        state.steepness = 0.8F * state.steepness + 0.2F * gradient.square();
        state.logs += 0.3F * gradient / (state.steepness + 0.25F).sqrt();
    }
}

float GaussianProcess::condition(std::span<const Point> points, std::span<const float> values) {
    m_state->condition(points, values);
    return m_state->logLikelihood;
}

std::vector<Belief> GaussianProcess::predict(std::span<const Point> points) const {
    const State& state = *m_state;
    const State::Table table = state.tabulate(points);
    MatrixXf cross = state.covariance(state.known, table, state.distances(state.known, table));
    const VectorXf centres = state.means(table, cross);
    state.whiten(cross);
    const VectorXf hinted = table.hints.cwiseAbs2() * state.slopeVariances;
    std::vector<Belief> beliefs;
    for (Index at = 0; at < centres.size(); ++at) {
        const float variance = state.signal() + 1 + hinted[at] - cross.col(at).squaredNorm();
        beliefs.push_back({centres[at], std::sqrt(std::max(variance, 1e-6F))});
    }
    return beliefs;
}

std::vector<float> GaussianProcess::means(std::span<const Point> points) const {
    const State& state = *m_state;
    const State::Table table = state.tabulate(points);
    const VectorXf centres = state.means(
        table, state.covariance(state.known, table, state.distances(state.known, table)));
    return {centres.begin(), centres.end()};
}

}  // namespace hone::search
