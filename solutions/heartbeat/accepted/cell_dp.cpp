// Chooses the keys by a DP over single cells, where the reference packs whole runs at once; see
// there for the terms. It tries the longest path first and puts the minimum before the maximum, so
// its answers differ from the jury's. O(n log n), for the final sort.
#include <algorithm>
#include <cstdio>
#include <vector>

namespace
{

using Numbers = std::vector<int>;

// A cell as the last key of a side.
struct State {
    int cell;
    bool supported;
};

// How many keys such a side can have; every count in between is possible too.
struct Counts {
    int low = 1 << 29;
    int high = -(1 << 29);
};

class Side
{
  public:
    explicit Side(const Numbers &changes)
        : change(changes), size(static_cast<int>(changes.size())), last_forced(size),
          counts(2 * changes.size())
    {
        if (chain({0, false}) >= 0)
            counts[0] = {1, 1};
        for (int cell = 1; cell < size; cell++) {
            last_forced[cell] = forced(cell - 1) ? cell - 1 : last_forced[cell - 1];
            for (bool supported : {false, true}) {
                Counts &own = counts[2 * cell + supported];
                each_predecessor({cell, supported}, [&](State from) {
                    own.low = std::min(own.low, reach(from).low + 1);
                    own.high = std::max(own.high, reach(from).high + 1);
                });
            }
        }
    }

    Counts reach(State state) const
    {
        return counts[2 * state.cell + state.supported];
    }

    bool forced(int cell) const
    {
        bool beside_bare_end =
            (cell == 1 && change.front() == -1) || (cell == size - 2 && change.back() == -1);
        return cell == 0 || cell == size - 1 || change[cell] != 0 || beside_bare_end;
    }

    // Negative when no chain gives the cell's change.
    int chain(State state) const
    {
        int wanted = change[state.cell];
        if (state.cell < 2)
            return state.supported ? -1 : wanted + 1;
        if (wanted % 2 != 0)
            return -1;
        return state.supported ? wanted : wanted + 1 + (wanted == -2);
    }

    // The centre cells that the tip keeps to itself.
    int unshared(State tip) const
    {
        return tip.cell == 0 && chain(tip) == 1 ? 1 : std::max(0, chain(tip) - 2);
    }

    // Levels of a side with this many keys, up to its unshared centre cells, with the tip highest.
    // They are set from the tip outwards, each smaller in size than all before.
    Numbers levels(State tip, int keys) const
    {
        Numbers level(tip.cell + 1 + unshared(tip));
        int next_size = size;
        auto draw_chain = [&](State key, int cells, int sign) {
            for (int i = cells; i >= 1; i--)
                level[key.cell + i] = ((chain(key) - i) % 2 == 0 ? sign : -sign) * --next_size;
        };
        draw_chain(tip, unshared(tip), 1);
        if (tip.cell == 0 && chain(tip) == 1)
            level[1] = 2 * size;

        State inner = tip;
        for (int sign = -1; --keys > 0; sign = -sign) {
            State key = predecessor(inner, keys);
            level[key.cell] = sign * --next_size;
            for (int cell = inner.cell - 1; cell > key.cell + chain(key); cell--)
                level[cell] = inner.supported ? -sign * --next_size : 0;
            draw_chain(key, chain(key), sign);
            inner = key;
        }
        for (int cell = 0; cell < tip.cell && chain(tip) < 2; cell++)
            level[cell] += (chain(tip) == 0 ? 3 : -3) * size;
        level[tip.cell] = 5 * size;
        return level;
    }

  private:
    // Spare cells can all follow a forced key, so any other predecessor is within three cells.
    template <typename Visit> void each_predecessor(State to, Visit visit) const
    {
        if (chain(to) < 0)
            return;
        int anchor = last_forced[to.cell];
        for (int cell = anchor; cell < to.cell; cell = std::max(cell + 1, to.cell - 3)) {
            int gap = to.cell - cell - 1;
            bool spill = change[cell] >= (cell == 0 ? 0 : 1);
            bool must_support = spill || (cell == 1 && change[1] == -1 && gap > 0);
            if (must_support && !to.supported)
                continue;
            for (State from : {State{cell, false}, State{cell, true}})
                if (reach(from).high > 0 && gap >= chain(from) + (to.supported && !spill))
                    visit(from);
        }
    }

    State predecessor(State to, int keys) const
    {
        State found{};
        each_predecessor(to, [&](State from) {
            if (reach(from).low <= keys && keys <= reach(from).high)
                found = from;
        });
        return found;
    }

    Numbers change;
    int size;
    Numbers last_forced; // strictly before each cell
    std::vector<Counts> counts;
};

class Attempt
{
  public:
    Attempt(const Numbers &changes, int length)
        : size(static_cast<int>(changes.size())), keys(length + 1), left(changes),
          right(Numbers(changes.rbegin(), changes.rend()))
    {
    }

    // The levels of a solution, or none. A tip is forced, or the two stand within two cells.
    Numbers solve() const
    {
        for (int start = 0, end = 1; end < size; start = end++) {
            while (!left.forced(end))
                end++;
            for (int cell = start; cell < end; cell++) {
                const int pairs[][2] = {{start, cell + 1},
                                        {cell, cell + 1},
                                        {cell, std::min(cell + 2, end)},
                                        {cell, end}};
                for (auto [first, second] : pairs) {
                    for (int flags = 0; flags < 4; flags++) {
                        State one{first, flags % 2 == 1};
                        State other{size - 1 - second, flags >= 2};
                        if (can_meet(one, other))
                            return join(one, other);
                    }
                }
            }
        }
        return {};
    }

  private:
    bool can_meet(State one, State other) const
    {
        if (left.reach(one).low + right.reach(other).low > keys ||
            left.reach(one).high + right.reach(other).high < keys)
            return false;
        int longer = std::max(left.chain(one), right.chain(other));
        int cells = longer < 2 ? longer : 2 + left.unshared(one) + right.unshared(other);
        return one.cell + cells + other.cell + 2 <= size;
    }

    Numbers join(State one, State other) const
    {
        int left_keys = std::min(left.reach(one).high, keys - right.reach(other).low);
        Numbers head = left.levels(one, left_keys);
        Numbers tail = right.levels(other, keys - left_keys);
        Numbers level(size);
        std::copy(tail.begin(), tail.end(), level.rbegin());
        std::transform(head.begin(), head.end(), level.begin(), [](int value) { return -value; });
        if (std::max(left.chain(one), right.chain(other)) >= 2) {
            level[head.size()] = size;
            level[size - 1 - tail.size()] = -size;
        }
        return level;
    }

    int size;
    int keys;
    Side left;
    Side right;
};

void print_ranks(const Numbers &level)
{
    int size = static_cast<int>(level.size());
    Numbers order(size);
    for (int cell = 0; cell < size; cell++)
        order[cell] = cell;
    std::stable_sort(order.begin(), order.end(),
                     [&](int one, int other) { return level[one] < level[other]; });
    Numbers rank(size);
    for (int place = 0; place < size; place++)
        rank[order[place]] = place + 1;
    for (int cell = 0; cell < size; cell++)
        std::printf("%d%c", rank[cell], cell + 1 < size ? ' ' : '\n');
}

} // namespace

int main()
{
    int size = 0;
    if (std::scanf("%d", &size) != 1 || size < 3)
        return 1;
    Numbers distances(size);
    for (int &distance : distances)
        if (std::scanf("%d", &distance) != 1)
            return 1;

    int least = *std::min_element(distances.begin(), distances.end());
    for (int length = least + 2; length >= least; length--) {
        Numbers changes = distances;
        for (int &change : changes)
            change -= length;
        Numbers level = Attempt(changes, length).solve();
        if (!level.empty()) {
            print_ranks(level);
            return 0;
        }
    }
    return 1;
}
