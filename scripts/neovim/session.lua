-- Works through Neovim's own client, as a user would. See check.js.
local plan = vim.json.decode(vim.env.CATWALK_PLAN)
vim.lsp.config('catwalk', { cmd = plan.command })

local function await(what, holds)
  assert(vim.wait(180000, holds, 50), 'gave up waiting for ' .. what)
  io.stderr:write('\n', what, '\n')
end

local function text_of(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), '\n')
end

local function open(file)
  vim.cmd.edit(file)
  await(file .. ' is open', function()
    return #vim.lsp.get_clients({ bufnr = 0, name = 'catwalk' }) > 0
  end)
end

local function problems(severity)
  return vim.diagnostic.get(0, { severity = severity })
end

local function is_compiled()
  return vim.iter(problems()):all(function(problem)
    return problem.code ~= 'compiling'
  end)
end

local function go_to_parameter()
  open(plan.class)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search([[^\s*[^# ].*\zs\$]] .. plan.parameter .. [[\>]]) > 0, 'there is no such parameter')
end

local function fix_cycle()
  open(plan.cycle)
  local cycle
  await('the cycle is shown', function()
    cycle = vim.iter(problems(vim.diagnostic.severity.ERROR)):find(function(problem)
      return problem.code == 'dependency-cycle'
    end)
    return cycle ~= nil
  end)
  assert(#cycle.user_data.lsp.relatedInformation > 1, 'the cycle has no steps')
  vim.fn.cursor(cycle.lnum + 1, cycle.col + 1)
  vim.ui.select = function(items, _, choose)
    -- The first fix, or the safe one that is offered in its place.
    assert(not vim.inspect(items[1]):find('anyway'), 'there is no safe fix')
    choose(items[1], 1)
  end
  vim.lsp.buf.code_action({ context = { only = { 'quickfix' } } })
  await('its fix is applied, and it is gone', function()
    local is_edited = #vim.fn.getbufinfo({ bufmodified = 1 }) > 0
    return is_edited and #problems(vim.diagnostic.severity.ERROR) == 0 and is_compiled()
  end)
end

local function hover()
  go_to_parameter()
  local asked_at = 0
  await('the hover has the value and its origin', function()
    local window = vim.b.lsp_floating_preview
    local shown = window and vim.api.nvim_win_is_valid(window) and text_of(vim.api.nvim_win_get_buf(window)) or ''
    if shown:find(plan.value, 1, true) and shown:find(plan.data, 1, true) then
      vim.api.nvim_win_close(window, true)
      return true
    end
    if vim.uv.now() - asked_at > 2000 then
      asked_at = vim.uv.now()
      vim.lsp.buf.hover({ focus = false })
    end
    return false
  end)
end

local function jump_to_data()
  go_to_parameter()
  vim.lsp.buf.definition()
  await('the parameter leads to its Hiera line', function()
    return vim.fn.expand('%:.') == plan.data and vim.api.nvim_get_current_line():find('::' .. plan.parameter .. ':') ~= nil
  end)
  return vim.api.nvim_get_current_buf()
end

local function rename(data)
  go_to_parameter()
  vim.lsp.buf.rename('renamed')
  await('the parameter is renamed in code and data', function()
    local code = text_of(0)
    return code:find('$renamed', 1, true) and not code:find('%$' .. plan.parameter .. '%f[^%w_]') and text_of(data):find('::renamed:') ~= nil
  end)
  vim.cmd('silent wall')
end

local ok, failure = pcall(function()
  fix_cycle()
  hover()
  rename(jump_to_data())
end)
if not ok then
  io.stderr:write(failure, '\n', vim.inspect(problems()), '\n')
end
vim.cmd(ok and 'qall!' or 'cquit')
